"""The Numba decorators that every kernel uses."""

from collections.abc import Callable
from typing import Any, cast

import numba

from crossmir.kernel_cache import KernelCache


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only kernels call; it has no Python wrapper, which compiles faster."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a helper into its callers. It counts no references, so it cannot allocate arrays."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **options)(function))
