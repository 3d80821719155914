"""Read a file of regions, in whichever format its content shows."""

import io
import logging
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from crossmir.errors import DataError
from crossmir.sequences.bed import read_bed
from crossmir.sequences.compression import describe_failure, open_decompressed
from crossmir.sequences.gff3 import looks_like_gff3, read_gff3
from crossmir.sequences.region_cells import Line, LineError
from crossmir.sequences.region_tables import commented_header, read_region_table, split_header
from crossmir.sequences.regions import Candidate

MAX_LINE_LENGTH = 1_000_000

_LINES_BEFORE_TITLES = 200  # miRDeep2 first gives a line to each score
_COMMENT = re.compile(r'\s*"?#')
# A contig may be named track. miRDeep2 breaks its track line in two, before itemRgb.
_NOT_DATA = re.compile(r'[\s,;"]*$|\s*"?((track|browser)(\s(?!\s*\d+\s+\d|\S+\t\S+\t\d)|$)|itemRgb=)')


def read_regions(path: str | Path) -> list[Candidate]:
    """Read BED, the precursors of GFF3, or a table with titles, plain or compressed; the content tells which.

    A region without a name is named for its location.
    """
    try:
        candidates, remarks = _read_any_format(_data_lines(path), ".bed" in Path(str(path).lower()).suffixes)
    except DataError as error:
        raise DataError(f"{path}{',' if isinstance(error, LineError) else ':'} {error}") from None
    if not candidates:
        raise DataError(
            f"{path}: {'; '.join([*remarks, 'there are no regions'])}; give a file with at least one"
        )
    for remark in remarks:
        logging.getLogger(__name__).warning("%s: %s", path, remark)
    return candidates


def _read_any_format(lines: Iterator[Line], named_bed: bool) -> tuple[list[Candidate], list[str]]:
    last_comment, lines = _without_comments(lines)
    header, first = split_header(list(islice(lines, _LINES_BEFORE_TITLES)))
    is_gff3 = bool(first) and looks_like_gff3(first[0][1])
    if first and not (header or is_gff3) and (commented := commented_header(last_comment, first[0][1])):
        # Titles behind a # are BED's custom, so they say as much as a file's name does.
        header, named_bed = commented, named_bed or commented.starts_as_bed
    if header and not (header.is_bed(named_bed) or header.is_gff3):
        return read_region_table(header, [*first, *lines], named_bed)
    if is_gff3:
        return read_gff3(chain(first, lines))
    return read_bed(chain(first, lines)), []


def _without_comments(lines: Iterator[Line]) -> tuple[str, Iterator[Line]]:
    """Return the last comment above the data, and the lines that are no comments."""
    last = ""
    for line in lines:
        if not _COMMENT.match(line[1]):
            return last, chain([line], (later for later in lines if not _COMMENT.match(later[1])))
        last = line[1]
    return last, lines


def _data_lines(path: str | Path) -> Iterator[Line]:
    try:
        with open_decompressed(path) as binary, io.TextIOWrapper(binary, "utf-8") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), 1):
                text = line.lstrip("\ufeff").strip(" \n")  # files joined with cat keep their byte order marks
                if text.startswith("##FASTA"):
                    return
                if len(line) > MAX_LINE_LENGTH:
                    raise LineError(
                        number,
                        f"longer than the limit of {MAX_LINE_LENGTH:,} characters; "
                        "give BED or GFF3, with one region on each line",
                    )
                if not _NOT_DATA.match(text):
                    yield number, text
                if text.startswith(">"):  # GFF3's sequences may follow unannounced
                    return
    except UnicodeDecodeError:
        raise DataError("not UTF-8 text; save it as tab-delimited text in UTF-8") from None
    except DataError, MemoryError:
        raise
    except Exception as error:
        raise DataError(describe_failure(error, "BED or GFF3")) from None
