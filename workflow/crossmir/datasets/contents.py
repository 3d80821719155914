"""What an input file holds: checks against its source, and checksums."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from xopen import xopen

from crossmir.datasets.sources import Source
from crossmir.errors import DataError
from crossmir.sequences.fasta import Record, read_fasta, stream_fasta


def read_source(source: Source, path: str | Path) -> Iterator[Record]:
    """Yield the records of a source's file, and refuse it at the end if it is not the known one."""
    count = 0
    for record in read_fasta(path):
        count += 1
        yield record
    _check_known(source, path, count)


def check_content(source: Source, path: str | Path) -> None:
    """Refuse a file that is empty, cut off, a web page, or not the FASTA that the source should be."""
    if {".fa", ".fasta"} & set(Path(source.name).suffixes):
        _check_known(source, path, sum(1 for _ in stream_fasta(path)))
        return
    checksum(path)
    with xopen(path, "rb", threads=0) as file:
        start = file.read(1024).lstrip()
    if not start or start.startswith(b"<"):
        raise DataError(f"{path}: this is {'HTML' if start else 'empty'}, not the data; fetch the raw file")
    _check_sha256(source, path)


def checksum(path: str | Path) -> str:
    """Return the SHA-256 of a file's content after decompression, which is the same from every origin."""
    digest = hashlib.sha256()
    try:
        with xopen(path, "rb", threads=0) as file:
            while block := file.read(1 << 20):
                digest.update(block)
    except Exception as error:  # the type depends on the decompressor that xopen picks
        raise DataError(f"{path}: the file is cut off or damaged ({error}); fetch it again") from None
    return digest.hexdigest()


def _check_known(source: Source, path: str | Path, count: int) -> None:
    if source.records not in (None, count):
        raise DataError(
            f"{path}: {count:,} records where {source.name} has {source.records:,}, "
            "so it is cut off or another release; fetch it again"
        )
    _check_sha256(source, path)


def _check_sha256(source: Source, path: str | Path) -> None:
    if source.sha256 and (found := checksum(path)) != source.sha256:
        raise DataError(
            f"{path}: the SHA-256 is {found} where {source.name} has {source.sha256}, "
            "so it is altered or another file; fetch it again"
        )
