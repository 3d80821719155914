"""The FASTA reader behind every command and rule. It works on blocks, so no line need fit in memory."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from crossmir.errors import DataError
from crossmir.sequences.compression import describe_failure, open_decompressed
from crossmir.sequences.letters import normalise

MAX_HEADER_LENGTH = 100_000
"""Characters in a header line."""

MAX_RECORD_LENGTH = 50_000_000
"""Bases in a record that is read whole; :func:`stream_fasta` has no such limit."""

_BLOCK_LENGTH = 1 << 20

# Files joined with cat keep their byte order marks in front of their first headers.
_HEADER_START = re.compile(r"\n[ \t\ufeff]*>")
_ANNOTATION_LINE = re.compile(
    r"""\n[ \t]*(?:
        x*[.,|<>(){}\[\]][.,|<>(){}\[\]x]*       # a structure or a folding constraint,
        (?:[ \t]+[(\[{][ \t]*[-+\d].*)?          # with or without its energy
        | frequency\ of\ mfe\ structure.*        # RNAfold -p
        | Sequence\ unavailable | No\ UTR\ is\ annotated.*  # BioMart
        | ORIGIN | //                            # around a sequence pasted from GenBank
        | [;\#].*                                # a comment
    )[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
# GenBank puts a position before each line of bases, and EMBL after it.
_POSITION = re.compile(r"(?<=\n)[ \t]*\d+(?=[ \t]+[A-Za-z])|(?<=[A-Za-z])[ \t]+\d+[ \t]*$", re.MULTILINE)
_OTHER_FORMATS = {
    "FASTQ, not FASTA; convert it, for example with 'seqkit fq2fa'": "@",
    "GenBank, not FASTA; export the sequences as FASTA": r"LOCUS\s",
    "EMBL, not FASTA; export the sequences as FASTA": "ID   ",
    "HTML or XML, not FASTA; if it is a download, fetch the raw file": "<",
    "rich text, not FASTA; save it as plain text": r"\{\\rtf",
    "UTF-16 or binary data; save it as plain FASTA in UTF-8": r"(?s).{0,30}[\0\ufffd]",
}


class Record(NamedTuple):
    """A header's first word, the rest of it, and the sequence as upper-case RNA with IUPAC codes kept."""

    id: str
    description: str
    sequence: str


class Header(NamedTuple):
    """A record's place in its file, from 1, its header's first word and the rest."""

    number: int
    id: str
    description: str


def read_fasta(path: str | Path) -> Iterator[Record]:
    """Yield every record of a plain or compressed FASTA file, or of standard input for ``-``.

    Spaces, gaps, positions, comments and structure lines are left out. Empty records and repeated ids are
    kept. Anything else that is not a nucleotide sequence is a :class:`DataError`.
    """
    for header, pieces in stream_fasta(path, keep_positions=False):
        kept, length = [], 0
        for piece in pieces:
            kept.append(piece)
            length += len(piece)
            if length > MAX_RECORD_LENGTH:
                raise DataError(
                    f"{_locate(path, header)}: longer than the limit of {MAX_RECORD_LENGTH:,} nt; "
                    "give the regions of interest as separate records"
                )
        yield Record(header.id, header.description, "".join(kept))


def stream_fasta(path: str | Path, keep_positions: bool = True) -> Iterator[tuple[Header, Iterator[str]]]:
    """Like :func:`read_fasta`, but give each sequence in consecutive pieces of up to about a million bases.

    This is for genomes, so gaps become N unless ``keep_positions`` is off. A record's pieces are gone once
    the next record is taken.
    """
    for header, pairs in groupby(_pieces(path, keep_positions), itemgetter(0)):
        yield header, map(itemgetter(1), pairs)


def _pieces(path: str | Path, keep_positions: bool) -> Iterator[tuple[Header, str]]:
    """Yield at least one piece of sequence, perhaps empty, for each header."""
    header = None
    for block in _blocks(path):
        continued, *entries = _HEADER_START.split(block)
        if header:
            yield header, _letters(continued, path, header, keep_positions)
        else:
            _check_preamble(continued, path)
        for entry in entries:
            line = entry.partition("\n")[0]
            header = _parse_header(line, header.number + 1 if header else 1, path)
            yield header, _letters(entry[len(line) :], path, header, keep_positions)
    if not header:
        raise DataError(f"{_locate(path)}: the input is empty; give at least one FASTA record")


def _blocks(path: str | Path) -> Iterator[str]:
    """Yield the text with a line break before each line, cut only inside lines too long for a header."""
    try:
        with open_decompressed(path) as binary, io.TextIOWrapper(binary, "utf-8-sig", "replace") as file:
            line_break = "\n"
            while block := file.read(_BLOCK_LENGTH):
                block += file.readline(MAX_HEADER_LENGTH + 1)
                yield line_break + block
                line_break = "\n" if block.endswith("\n") else ""
    except MemoryError:
        raise
    except Exception as error:
        raise DataError(f"{_locate(path)}: {describe_failure(error, 'FASTA')}") from None


def _check_preamble(text: str, path: str | Path) -> None:
    """Refuse anything but comments before the first header."""
    if text := _ANNOTATION_LINE.sub("", text).strip():
        for diagnosis, start in _OTHER_FORMATS.items():
            if re.match(start, text):
                raise DataError(f"{_locate(path)}: this looks like {diagnosis}")
        raise DataError(
            f"{_locate(path)}: not FASTA, as it starts with {text[:30].splitlines()[0]!r}; "
            "put a line such as '>name' before each sequence"
        )


def _parse_header(line: str, number: int, path: str | Path) -> Header:
    if len(line) > MAX_HEADER_LENGTH:
        raise DataError(
            f"{_locate(path)}, record {number}: the header is longer than the limit of "
            f"{MAX_HEADER_LENGTH:,} characters; shorten it, and start the sequence on the next line"
        )
    name, description, *_ = *line.strip().split(maxsplit=1), "", ""
    if "\ufffd" in name:  # in a description, an unreadable letter harms no result
        raise DataError(f"{_locate(path)}, record {number}: the id is not UTF-8; save the file in UTF-8")
    return Header(number, name, description)


def _letters(lines: str, path: str | Path, header: Header, keep_positions: bool) -> str:
    # Searching for annotation costs more than all the rest, so only records that may hold some pay.
    if keep_positions or not ("." in lines and "x" in lines):  # a constraint passes for gaps and Ns
        with suppress(DataError):
            return normalise(lines, keep_positions)
    lines = _POSITION.sub("", _ANNOTATION_LINE.sub("", lines))
    try:
        return normalise(lines, keep_positions)
    except DataError as error:
        raise DataError(f"{_locate(path, header)}: {error}") from None


def _locate(path: str | Path, header: Header | None = None) -> str:
    file = "standard input" if path == "-" else str(path)
    return f"{file}, record {header.number} ({header.id[:80]!r})" if header else file
