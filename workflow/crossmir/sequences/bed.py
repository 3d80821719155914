"""Regions in BED, and in the files that people write in its likeness."""

import re
from collections.abc import Iterable

from crossmir.errors import DataError
from crossmir.sequences.region_cells import STRANDS, Line, make_region, parse_lines, position, split_cells
from crossmir.sequences.regions import Candidate, Region, spliced

_SIGNS = frozenset(text for text, strand in STRANDS.items() if strand != ".")
_LIST_OF_BLOCKS = re.compile(r"\d{1,15}(,\d{1,15})+,?", re.ASCII)


def read_bed(lines: Iterable[Line]) -> list[Candidate]:
    """Return each line's region, or its blocks if it has several."""
    return parse_lines(_candidate, lines)


def _candidate(line: str) -> Candidate:
    cells = split_cells(line)
    if cells[0].startswith(">"):
        raise DataError("this looks like FASTA; give the regions as BED or GFF3")
    if len(cells) < 3:
        raise DataError("BED needs a contig, a start and an end; separate them with tabs")
    contig, start, end, name, score, strand = (*cells, "", "", "")[:6]
    if not strand or strand not in STRANDS:  # a column or two before it may have been left out
        if score in _SIGNS:
            strand = score
        elif name in _SIGNS:
            name, strand = "" if re.fullmatch(r"[-+\d.]+", score) else score, name
    region = make_region(name, contig, position(start), position(end), strand)
    if len(cells) >= 12 and all(map(_LIST_OF_BLOCKS.fullmatch, cells[10:12])):
        return spliced(region, _blocks(region, *cells[10:12]))
    return region


def _blocks(region: Region, *lists: str) -> list[tuple[int, int]]:
    sizes, offsets = ([int(number) for number in text.rstrip(",").split(",")] for text in lists)
    if len(sizes) != len(offsets) or offsets[0] != 0 or offsets[-1] + sizes[-1] != region.length:
        raise DataError("the blocks do not span the region; mend them, or keep only the first six columns")
    return [(region.start + at, region.start + at + size) for at, size in zip(offsets, sizes, strict=True)]
