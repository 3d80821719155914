"""Regions in a table whose columns have titles: from R, a spreadsheet, ShortStack or miRDeep2."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from crossmir.errors import DataError
from crossmir.sequences.region_cells import POSITION, Line, make_region, parse_lines, position, start_from_one
from crossmir.sequences.regions import Candidate

# A column takes the first role whose pattern its title holds.
_ROLES = {
    "place": "precursor.coordinate",
    "start": "start",
    "end": r"(\b|_|chrom|chr)(end|stop)(\b|_)",
    "contig": r"^(chr|seq.?(name|id)|contig|scaffold)",
    "length": "^(width|length|size)$",
    "strand": "strand|orientation",
    "name": r"(^|[\s_.])name$",
    "id": r"(^|[\s_.]|gene)id$",
    "mirna": "^mirna$",  # ShortStack's verdict if another column has the names, and otherwise the name
}
_PART_OF_PRECURSOR = re.compile("mature|guide|star(?!t)|thick|block")
_STRAND_WORDS = {"1": "+", "+1": "+", "plus": "+", "forward": "+", "-1": "-", "minus": "-", "reverse": "-"}
_STATED_BASE = re.compile("([01]).?based")
_TWO_POSITIONS = re.compile(r'[\s,;]"?\d+"?[\s,;]+"?\d')
_GRANGES_ROW = re.compile(r"\S+\s+(\d{1,15})\s+(\d{1,15})\s+(\d{1,15})\s+[-+*](\s|$)")
_MIRDEEP2_PLACE = re.compile(r"^(.+):(\d+)\.\.(\d+):(.)")
_MIRDEEP2_SECTION = re.compile(r'"?(\w+ ){0,3}miRNAs (predicted|detected) by miRDeep2')
_MIRDEEP2_END = re.compile(r'"?miRBase precursor id')  # the known genes that it missed have no place


class Header(NamedTuple):
    """A line of titles."""

    titles: list[str]
    separator: str
    columns: dict[str, int]
    """The number of the column that has each role."""

    def cells(self, line: str) -> dict[str, str]:
        """Return a row's cells by role."""
        cells = _split(line, self.separator)
        return {role: "".join(cells[column : column + 1]) for role, column in self.columns.items()}

    def is_repeated_in(self, line: str) -> bool:
        """Tell whether a line holds these titles again, as where files were joined."""
        return _split(line.lower(), self.separator) == self.titles

    def is_bed(self, named_bed: bool) -> bool:
        """Tell whether the titles are BED's own or, in a file named as BED, say nothing against it."""
        silent = "length" not in self.columns and not _STATED_BASE.search(" ".join(self.titles))
        return (
            self.separator in "\t "
            and self.starts_as_bed
            and 3 in (self.columns.get("name", 3), self.columns.get("id"), self.columns.get("mirna"))
            and self.columns.get("strand", 5) == 5
            and (self.titles[1] == "chromstart" or (named_bed and silent))
        )

    @property
    def starts_as_bed(self) -> bool:
        """Whether the first columns are the contig, the start and the end."""
        return [self.columns.get(role) for role in ("contig", "start", "end")] == [0, 1, 2]

    @property
    def is_gff3(self) -> bool:
        """Whether the first titles are those that GFF3 gives its columns."""
        return self.separator in "\t " and self.titles[1:4:2] == ["source", "start"]


def split_header(lines: list[Line]) -> tuple[Header | None, list[Line]]:
    """Return the titles among a file's first lines, and the lines below them.

    Any above them are skipped, so they must hold no regions; miRDeep2's summary only looks as if it did.
    """
    for number, (_, line) in enumerate(lines):
        if header := _parse_header(line):
            region = _MIRDEEP2_PLACE if "place" in header.columns else _TWO_POSITIONS
            if not any(region.search(above) for _, above in lines[:number]):
                return header, lines[number + 1 :]
    return _implied_header(lines), lines


def commented_header(comment: str, row: str) -> Header | None:
    """Return the header that a comment is, as UCSC and BED write it: one title for each cell of a row."""
    fits = "\t" in comment and comment.rstrip("\t").count("\t") == row.rstrip("\t").count("\t")
    return _parse_header(comment.lstrip("# ")) if fits else None


def _parse_header(line: str) -> Header | None:
    """Return the header that a line is, if it has titles for a contig, a start and an end."""
    separator = next((mark for mark in "\t,;" if mark in line), " ")
    titles = _split(line.lower(), separator)
    columns: dict[str, int] = {}
    # Of mature_start and precursor_start, the second is meant, whichever comes first.
    for column, title in sorted(enumerate(titles), key=lambda pair: bool(_PART_OF_PRECURSOR.search(pair[1]))):
        if role := next((role for role, pattern in _ROLES.items() if re.search(pattern, title)), None):
            columns.setdefault(role, column)
    if "contig" not in columns and columns.get("start") == 1:
        columns = {role: column for role, column in columns.items() if column} | {"contig": 0}
    if "mirna" in columns and columns.keys().isdisjoint(("name", "id")):
        columns["id"] = columns.pop("mirna")
    has_place = "place" in columns or columns.keys() >= {"contig", "start", "end"}
    return (
        Header(titles, separator, columns) if has_place and not any(map(POSITION.fullmatch, titles)) else None
    )


def _implied_header(lines: Sequence[Line]) -> Header | None:
    """Return the titles of a GRanges that R wrote without them. It passes for BED, but counts from 1."""
    rows = [_GRANGES_ROW.match(line) for _, line in lines]
    if rows and all(row and int(row[3]) == int(row[2]) - int(row[1]) + 1 for row in rows):
        return _parse_header("seqnames start end width strand")
    return None


def read_region_table(
    header: Header, lines: Sequence[Line], named_bed: bool
) -> tuple[list[Candidate], list[str]]:
    """Return the regions under a header, and remarks for the user on rows left out."""
    if "place" in header.columns:
        return _mirdeep2_regions(header, lines), []
    rows = [line for line in lines if not header.is_repeated_in(line[1])]
    header = _with_row_names(header, rows)
    kept = [line for line in rows if not re.fullmatch(r"N\d*", header.cells(line[1]).get("mirna", ""))]
    read_start = start_from_one if _first_position(header, kept, named_bed) else position

    def region(line: str) -> Candidate:
        cells = header.cells(line)
        name, strand = cells.get("name") or cells.get("id", ""), cells.get("strand", "")
        strand = _STRAND_WORDS.get(strand.lower(), strand)
        return make_region(name, cells["contig"], read_start(cells["start"]), position(cells["end"]), strand)

    left_out = len(rows) - len(kept)
    return parse_lines(region, kept), [f"left out {left_out:,} rows with N under MIRNA"] if left_out else []


def _split(line: str, separator: str) -> list[str]:
    text = " ".join(line.split()) if separator == " " else line
    try:
        return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    except csv.Error:  # a cell past its limit on length
        return text.split(separator)


def _with_row_names(header: Header, lines: Sequence[Line]) -> Header:
    """Add a title for the rows' names, if R wrote them without one."""
    columns = {role: column + 1 for role, column in header.columns.items()}
    shifted = Header(["", *header.titles], header.separator, columns)
    rows = (_split(line, header.separator) for _, line in lines)
    fits = (len(row) == len(shifted.titles) and POSITION.fullmatch(row[columns["end"]]) for row in rows)
    return shifted if all(fits) else header


def _first_position(header: Header, lines: Sequence[Line], named_bed: bool) -> int:
    """Return what the table calls a contig's first base, 0 or 1. Its title or the lengths must tell."""
    title = header.titles[header.columns["start"]]
    if stated := _STATED_BASE.search(title):
        return int(stated[1])
    if "length" in header.columns:

        def surplus(line: str) -> int | None:
            cells = header.cells(line)
            span = position(cells["end"]) - position(cells["start"])
            return position(cells["length"]) - span if POSITION.fullmatch(cells["length"]) else None

        if (surpluses := set(parse_lines(surplus, lines))) in ({0}, {1}):
            return int(surpluses == {1})
    if title == "chromstart" or named_bed or not lines:
        return 0
    raise DataError(
        "the table does not say whether its starts count from 0, as in BED, or from 1, as in GFF3 and R; "
        "title that column start_0based or start_1based"
    )


def _mirdeep2_regions(header: Header, lines: Sequence[Line]) -> list[Candidate]:
    """Return the novel and the known precursors, whose starts count from 0."""
    rows = []
    for number, line in lines:
        if _MIRDEEP2_END.match(line):
            break
        if not (_MIRDEEP2_SECTION.match(line) or _parse_header(line)):
            rows.append((number, line))

    def region(line: str) -> Candidate:
        cells = header.cells(line)
        if not (place := _MIRDEEP2_PLACE.fullmatch(cells["place"])):
            raise DataError(
                "the row has no precursor coordinate; give the .bed that miRDeep2 wrote beside this file"
            )
        return make_region(cells.get("id", ""), place[1], int(place[2]), int(place[3]), place[4])

    return parse_lines(region, rows)
