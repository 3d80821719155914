"""Where compiled kernels are kept between runs.

Numba's own files will not do: they miss edits to code that is inlined from another file, concurrent jobs
can mix up their index, and a damaged one crashes every later run.
"""

import hashlib
import inspect
import logging
import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from crossmir.digest import code_digest
from crossmir.files import written_whole

COMPILING = "crossmir: compiling for this machine, which can take a minute; later runs start at once"
_UNUSED_DAYS = 30  # not none, because two installed versions may take turns
_DIGEST = "[0-9a-f]" * 16


class KernelCache(NullCache):
    """One file for each signature of a kernel, in a folder that is named for the code behind it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("crossmir"))
        self._folder = root / code_digest(Path(inspect.getfile(function)))
        self._name = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, signature: Any, context: Any) -> CompileResult | None:
        """Return the kept kernel, or None if it is absent or damaged and so must be compiled."""
        try:
            kept = zlib.decompress(self._file(signature, context.codegen()).read_bytes())
        except OSError, zlib.error:
            _announce_compiling()
            return None
        with suppress(OSError):
            os.utime(self._folder)
        # Numba's own cache calls refresh(), which spends half a second on importing the whole compiler.
        # Of all that, machine code needs only the runtime, unless it hashes text.
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(kept))

    def save_overload(self, signature: Any, compiled: CompileResult) -> None:
        """Keep a kernel, if the disk allows it."""
        if compiled.library.has_dynamic_globals:  # it holds addresses of this process
            return
        file = self._file(signature, compiled.codegen)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with written_whole(file) as partial:  # nothing is compressed; the checksum is what counts
                partial.write_bytes(zlib.compress(serialize.dumps(compiled._reduce()), level=0))
            _remove_unused(self._folder.parent)

    def _file(self, signature: Any, codegen: Any) -> Path:
        built_for = signature, codegen.magic_tuple(), numba.__version__, sys.implementation.cache_tag
        return self._folder / f"{self._name}-{hashlib.sha256(repr(built_for).encode()).hexdigest()[:16]}.nbc"


@cache
def _announce_compiling() -> None:
    logging.getLogger(__name__).warning(COMPILING)


@cache
def _remove_unused(root: Path) -> None:
    for folder in root.glob(_DIGEST):
        if time.time() - folder.stat().st_mtime > _UNUSED_DAYS * 24 * 3600:
            shutil.rmtree(folder, ignore_errors=True)
