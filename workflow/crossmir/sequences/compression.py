"""Open an input by what it holds, whatever its name says, and refuse a compressed one that is cut off."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xopen import xopen

# BGZF, which bgzip writes, is a row of gzip members: section 4.1 of the SAM specification.
_BLOCK_START = re.compile(rb"\x1f\x8b\x08\x04.{6}\x06\x00BC\x02\x00(..)", re.DOTALL)
_LARGEST_BLOCK = 1 << 16
_FULL_BLOCK = 65_000  # bytes of text; bgzip ends a block at the last line break before 65,280
_ILLUMINA_READ = re.compile(rb"@([\w-]+:){3}(\d+:){3}\S+ \d:[YN]:")


class _Source(io.RawIOBase):
    """A file's bytes without its name. It keeps the last ones, since a pipe cannot be asked for them."""

    def __init__(self, file: io.FileIO) -> None:
        self.file, self.tail, self.ended = file, b"", False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self.file.readinto(buffer)
        self.tail = (self.tail + buffer[max(count - _LARGEST_BLOCK, 0) : count])[-_LARGEST_BLOCK:]
        self.ended = count == 0
        return count


@contextmanager
def open_decompressed(path: str | Path, threads: int = 0) -> Iterator[BinaryIO]:
    """Open a file, or standard input for ``-``. :func:`describe_failure` explains what reading raises."""
    with io.FileIO(0 if path == "-" else path, closefd=path != "-") as raw:
        source = _Source(raw)
        with xopen(io.BufferedReader(source), "rb", threads=threads) as file:
            from_illumina = bool(_ILLUMINA_READ.match(file.peek(200)))  # type: ignore[attr-defined]
            if size := raw.seekable() and os.fstat(raw.fileno()).st_size:  # before hours of work on it
                tail = os.pread(raw.fileno(), _LARGEST_BLOCK, max(size - _LARGEST_BLOCK, 0))
                _check_last_block(tail, from_illumina)
            yield file
            if source.ended:
                _check_last_block(source.tail, from_illumina)


def describe_failure(error: Exception, wanted: str) -> str:
    """Give the cause of an error in reading, and the remedy. Each decompressor has its own types."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}; give a readable {wanted} file"
    return f"the compressed file is cut off or damaged ({error}); fetch it again"


def _check_last_block(tail: bytes, from_illumina: bool) -> None:
    """Refuse BGZF that does not end in an empty block. Cut between two blocks, it is still valid gzip.

    Illumina's bcl2fastq writes no such block, so its reads pass unless they stop after a full one.
    """
    ends = (start.start() + int.from_bytes(start[1], "little") + 1 for start in _BLOCK_START.finditer(tail))
    text_length = int.from_bytes(tail[-4:], "little")
    if len(tail) in ends and text_length >= (_FULL_BLOCK if from_illumina else 1):
        raise EOFError("bgzip's end marker is missing; if you know it to be whole, unpack it with gunzip")
