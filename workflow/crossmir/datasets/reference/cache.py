"""Tables and indexes of known miRNAs, kept on disk so that a command need not build them at every start."""

import hashlib
import inspect
import mmap
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import platformdirs
import pyarrow

from crossmir.digest import code_digest
from crossmir.errors import DataError
from crossmir.files import written_whole

_MOST_BYTES = 500_000_000  # about ten references of miRBase's size
_CHECKSUM_BYTES = 4
_LIBRARIES = sys.implementation.cache_tag, np.__version__, pd.__version__, pyarrow.__version__


def cache_folder() -> Path:
    """Return the folder of downloaded databases and built references. It may be deleted at any time."""
    return platformdirs.user_cache_path("crossmir") / "reference"


def file_digest(path: Path) -> str:
    """Return what stands for a file's content in a key."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}; give a readable FASTA file") from None


def kept[Built](build: Callable[..., Built], *arguments: Any, key: object) -> Built:
    """Return ``build(*arguments)``, from disk if the same code has built it for this ``key`` before."""
    identity = code_digest(Path(inspect.getfile(build))), build.__qualname__, key, _LIBRARIES
    path = cache_folder() / "built" / hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
    with suppress(OSError, ValueError):  # absent or damaged
        return _read(path)
    built = build(*arguments)
    with suppress(OSError):  # a full or read-only disk only costs time
        _write(built, path)
        _remove_least_used(path.parent)
    return built


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _read(path: Path) -> Any:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if _checksum(memoryview(content)[:-_CHECKSUM_BYTES]) != content[-_CHECKSUM_BYTES:]:
            raise ValueError(f"{path} is damaged")
        with suppress(OSError):
            os.utime(path)
        return pickle.loads(content)


def _write(built: object, path: Path) -> None:
    content = pickle.dumps(built)
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as partial, partial.open("wb") as file:
        file.writelines([content, _checksum(content)])


def _remove_least_used(folder: Path) -> None:
    total = 0
    for path in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > _MOST_BYTES:
            path.unlink()
