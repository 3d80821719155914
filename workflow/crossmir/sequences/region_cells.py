"""The cells of a line in a file of regions, and the region that they give."""

import re
from collections.abc import Callable, Iterable

from crossmir.errors import DataError
from crossmir.sequences.regions import Region

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

# pandas writes 75.0 and R 1e+05, both exactly. A spreadsheet's 1.2E+07 is rounded, and 1.000 ambiguous.
POSITION = re.compile(r"\d{1,15}(\.0)?|\d{1,3}(,\d{3}){1,4}|\d(\.\d{1,5})?e\+0[5-9]", re.ASCII)
STRANDS = {"+": "+", "-": "-", "\N{MINUS SIGN}": "-", ".": ".", "?": ".", "*": ".", "": "."}

_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


class LineError(DataError):
    """A fault on a numbered line, whose message lacks the file's name."""

    def __init__(self, number: int, problem: object) -> None:
        super().__init__(f"line {number}: {problem}")


def parse_lines[Parsed](parse: Callable[[str], Parsed], lines: Iterable[Line]) -> list[Parsed]:
    """Parse each line, and give a fault its line's number."""
    parsed = []
    for number, line in lines:
        try:
            parsed.append(parse(line))
        except DataError as error:
            raise LineError(number, error) from None
    return parsed


def split_cells(line: str) -> list[str]:
    """Split at tabs or, where spaces stand for them, at both; and undo a spreadsheet's quoting."""
    if " " not in line and '"' not in line and "\xa0" not in line:
        return line.strip("\t").split("\t")
    cells = [cell.strip() for cell in line.strip().split("\t")]
    if any(" " in cell for cell in cells[:1] + [cell for cell in cells[1:3] if cell[:1].isdigit()]):
        cells = line.split()
    return [
        match[1].replace('""', '"') if (match := _QUOTED_CELL.fullmatch(cell)) else cell for cell in cells
    ]


def position(text: str) -> int:
    """Read a start or an end."""
    if text.isdigit() and text.isascii() and len(text) < 10:  # as nearly all are; the pattern is slow
        return int(text)
    if not POSITION.fullmatch(text):
        raise DataError(f"{text[:40]!r} is not a position; write the start and end in full, as whole numbers")
    return int(float(text.replace(",", "")))


def start_from_one(text: str) -> int:
    """Read a start that counts from 1, as one that counts from 0."""
    if (start := position(text)) == 0:
        raise DataError(
            "the start is 0, but this format counts from 1; if the starts count from 0, add 1 to each"
        )
    return start - 1


def make_region(name: str, contig: str, start: int, end: int, strand: str) -> Region:
    """Check a region, and name it for its place if it has no name."""
    if end < start:
        raise DataError(
            "the region ends before its first base; put the lower position first, on either strand"
        )
    if strand not in STRANDS:
        raise DataError(f"{strand[:40]!r} is not a strand; write +, - or a dot")
    region = Region(name, contig, start, end, STRANDS[strand])
    return region if name not in ("", ".") else region._replace(id=region.location)
