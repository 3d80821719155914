"""Open a library whatever its name says, and turn each way in which that fails into a cause and a remedy."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import dnaio

from crossmir.errors import DataError
from crossmir.sequences.compression import describe_failure, open_decompressed

_TO_FASTQ = "convert it with 'samtools fastq'"
_OTHER_FORMATS = {
    rb"\s*\Z": "the file is empty; check the step that wrote it",
    rb"BAM\x01|CRAM": f"this is BAM or CRAM, not FASTQ or FASTA; {_TO_FASTQ}",
    rb"@(HD|SQ|RG|PG)\t": f"this is SAM, not FASTQ or FASTA; {_TO_FASTQ}",
    rb"NCBI\.sra": "this is an SRA archive; convert it with 'fasterq-dump'",
    rb"PK\x03\x04|(?s:.{257})ustar": "this is a zip or tar archive; unpack it, and give each library in it",
    rb"\xff\xfe|\xfe\xff": "this is UTF-16 text; save it as plain text in UTF-8",
    rb"(#.*\n)*[>@].*\n[ACGT][0-3.]{10}": (
        "these are SOLiD reads in colour space, which only a colour-space mapper can turn into bases; "
        "map them with one, and give the bases that it reports"
    ),
    rb"[ACGTUN]{15,}[\t ,]+\d": (
        "this is a table of sequences and counts; write it as FASTA, with names that end in _xCOUNT"
    ),
    rb"(?!\s*[>@#])": "this is neither FASTQ nor FASTA; give the reads in one of these formats",
}
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_BLANK_REMAINDER = re.compile(r"incomplete final record was: '( |\\[rnt])*'$")


def _without_last_blank_lines(records: Iterable[dnaio.SequenceRecord]) -> Iterator[dnaio.SequenceRecord]:
    """Yield the records. Editors leave blank lines at the end, which dnaio takes for a cut-off record."""
    try:
        yield from records
    except dnaio.FastqFormatError as error:
        if not _BLANK_REMAINDER.search(error.message):
            raise


@contextmanager
def open_library(path: str | Path, threads: int) -> Iterator[tuple[str, Iterator[dnaio.SequenceRecord]]]:
    """Give a library's format and its records. Any ``DataError`` of the block is made to name the file."""
    try:
        with open_decompressed(path, threads=int(threads > 1)) as file:
            start = file.peek(1024)  # type: ignore[attr-defined]
            content = start.removeprefix(_BYTE_ORDER_MARK).lstrip()
            for pattern, problem in _OTHER_FORMATS.items():
                if re.match(pattern, content):
                    raise DataError(problem)
            file.read(len(start) - len(content))
            reader = dnaio.FastqReader if content.startswith(b"@") else dnaio.FastaReader
            yield "FASTQ" if reader is dnaio.FastqReader else "FASTA", _without_last_blank_lines(reader(file))
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    except (dnaio.FileFormatError, UnicodeError) as error:
        raise DataError(f"{path}: the file is cut off or malformed ({error}); fetch it again") from None
    except MemoryError:
        raise
    except Exception as error:
        if isinstance(error, OSError | EOFError) or type(error).__module__ != "builtins":  # and no bug
            raise DataError(f"{path}: {describe_failure(error, 'FASTQ or FASTA')}") from None
        raise
