"""The Numba decorators that every kernel uses."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from filelock import FileLock
from numba.core.caching import FunctionCache

from crossmir.digest import code_digest

Function = TypeVar("Function", bound=Callable[..., Any])


class _KernelCache(FunctionCache):
    """Numba's disk cache, made safe for code inlined across files and for concurrent jobs."""

    def __init__(self, function: Callable[..., Any]) -> None:
        configured = numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES
        root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("crossmir"))
        numba.config.CACHE_DIR = str(root / code_digest(Path(inspect.getfile(function))))
        numba.config.CACHE_LOCATOR_CLASSES = "UserProvidedCacheLocator"  # the others ignore the digest
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES = configured

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Unlocked, two jobs that save different signatures can pick the same file name.
        with suppress(OSError), FileLock(Path(self.cache_path) / "lock"):  # a full disk only costs time
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # without a writable folder, each process compiles for itself
        dispatcher._cache = _KernelCache(function)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call; it has no Python wrapper, which compiles faster."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """Compile a helper into its callers. It counts no references, so it cannot allocate arrays."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(_nrt=False, forceinline=True, **options)(function))
