"""Regions in BED and GFF3 files.

GFF3 follows version 1.26 of the Sequence Ontology's specification.
"""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO, TypeVar
from urllib.parse import quote, unquote

from xopen import xopen

from crossmir.errors import DataError
from crossmir.sequences.regions import Region

if TYPE_CHECKING:
    import pandas as pd

MAX_LINE_LENGTH = 1_000_000

PRECURSOR_TYPES = frozenset({"pre_mirna", "mirna_primary_transcript", "mirna_hairpin", "primary_transcript"})
"""In lower case, what MirGeneDB and crossmir, miRBase, ShortStack and RefSeq call a precursor."""

# miRDeep2 breaks its track line in two, before itemRgb.
_NOT_DATA = re.compile(r'"?(#|(track|browser)(\s|$)|itemRgb=)')
_COLUMN_TITLES = re.compile(r"[^\t]*\s\S*start\S*\s+\S*(end|stop)", re.IGNORECASE)
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_POSITION = re.compile(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", re.ASCII)
_STRANDS = {"+": "+", "-": "-", "\N{MINUS SIGN}": "-", ".": ".", "?": ".", "*": ".", "": "."}
_RESERVED_IN_ATTRIBUTES = re.compile(r"[\x00-\x1f\x7f%;=&,]|^ | $")
# Only what would be misread: most programs match a contig's name with the genome's without decoding it.
_RESERVED_IN_CONTIGS = re.compile(r"[\x00-\x20\x7f]|%(?=[0-9A-Fa-f]{2})|^[>#]")
_REGION_COLUMNS = [*Region._fields, "probability"]

_Parsed = TypeVar("_Parsed")


class _Feature(NamedTuple):
    region: Region
    type: str
    key: str
    parents: list[str]


def read_regions(path: str | Path) -> list[Region]:
    """Read a BED or GFF3 file, plain or compressed; its first line of data tells which.

    Of GFF3, the features of :data:`PRECURSOR_TYPES` are taken. If there are none, all are taken but those
    whose ``Parent`` or ``Derives_from`` is in the file. A region's id is its BED name, or its GFF3 ``Name``
    or else ``ID``; failing that, its location. BED's blocks are ignored.
    """
    lines = _data_lines(path)
    first = next(lines, None)
    if first and _COLUMN_TITLES.match(first[1]) and not any(map(_POSITION.fullmatch, first[1].split())):
        first = next(lines, None)
    if not first:
        raise DataError(f"{path}: there are no regions; give a BED or GFF3 file with at least one")
    cells = _cells(first[1])
    if len(cells) >= 7 and cells[2][:1].isalpha() and not cells[1].isdigit():
        return _precursors(_parse(_gff3_feature, chain([first], lines), path), path)
    return _parse(_bed_region, chain([first], lines), path)


def write_bed(table: "pd.DataFrame", file: TextIO) -> None:
    """Write the fields of :class:`Region` as BED6, with 1,000 times ``probability`` as the score."""
    for row in table[_REGION_COLUMNS].fillna({"probability": 0}).itertuples(index=False):
        name = re.sub(r"[\t\r\n]", " ", str(row.id)) or "."
        file.write(
            f"{row.contig}\t{row.start}\t{row.end}\t{name}\t{1000 * row.probability:.0f}\t{row.strand}\n"
        )


def write_gff3(
    table: "pd.DataFrame", file: TextIO, comments: Iterable[str] = (), lengths: dict[str, int] | None = None
) -> None:
    """Write the fields of :class:`Region` as features, with ``probability`` as the score.

    The id is the ``Name``. The columns ``type`` and ``ID`` default to ``pre_miRNA`` and the id, with the
    row's number in front if ids repeat. Others become attributes, in lower case but for ``Parent``, because
    GFF3 reserves capitals. ``lengths`` are those of the contigs to declare.
    """
    file.write("##gff-version 3\n")
    for contig, length in (lengths or {}).items():
        file.write(f"##sequence-region {_escape_contig(contig)} 1 {length}\n")
    file.writelines(f"# {comment}\n" for comment in comments)
    ids = table["id"].astype("str").tolist()
    keys = ids if all(ids) and len(set(ids)) == len(ids) else [f"{k}_{name}" for k, name in enumerate(ids, 1)]
    columns = {str(name): _texts(values) for name, values in table.drop(columns=_REGION_COLUMNS).items()}
    types = columns.pop("type", ["pre_miRNA"] * len(ids))
    attributes = {
        "ID": columns.pop("ID", keys),
        "Name": ids,
        "Parent": columns.pop("Parent", [""] * len(ids)),
    }
    attributes |= {name.lower(): values for name, values in columns.items()}
    tags = list(map(_escape_attribute, attributes))
    rows, scores = table[_REGION_COLUMNS].itertuples(index=False), _texts(table["probability"])
    for row, kind, score, *values in zip(rows, types, scores, *attributes.values(), strict=True):
        pairs = [
            f"{tag}={_escape_attribute(value)}" for tag, value in zip(tags, values, strict=True) if value
        ]
        file.write(
            f"{_escape_contig(row.contig)}\tcrossmir\t{kind}\t{row.start + 1}\t{row.end}\t{score or '.'}\t"
            f"{row.strand}\t.\t{';'.join(pairs)}\n"
        )


def _texts(column: "pd.Series") -> list[str]:
    return [
        "" if missing else f"{value:z.6g}" if isinstance(value, float) else str(value)
        for value, missing in zip(column.tolist(), column.isna(), strict=True)
    ]


def _escape_contig(contig: str) -> str:
    return _RESERVED_IN_CONTIGS.sub(lambda match: quote(match[0]), contig)


def _escape_attribute(text: str) -> str:
    return _RESERVED_IN_ATTRIBUTES.sub(lambda match: quote(match[0]), text)


def _data_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    try:
        with xopen(path, "rt", threads=0, encoding="utf-8") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), 1):
                text = line.lstrip("\ufeff").strip()  # files joined with cat keep their byte order marks
                if text.startswith("##FASTA"):
                    return
                if len(line) > MAX_LINE_LENGTH:
                    raise DataError(
                        f"{path}, line {number}: longer than the limit of {MAX_LINE_LENGTH:,} characters; "
                        "give BED or GFF3, with one region on each line"
                    )
                if text and not _NOT_DATA.match(text):
                    yield number, text
    except UnicodeDecodeError:
        raise DataError(f"{path}: not UTF-8 text; save it as tab-delimited text in UTF-8") from None
    except (DataError, MemoryError):
        raise
    except Exception as error:  # each decompressor that xopen may pick has its own exception types
        reason = getattr(error, "strerror", None) or f"the compressed file is cut off or damaged ({error})"
        raise DataError(f"{path}: {reason}; give a readable BED or GFF3 file") from None


def _parse(
    parse: Callable[[list[str]], _Parsed], lines: Iterable[tuple[int, str]], path: str | Path
) -> list[_Parsed]:
    parsed = []
    for number, line in lines:
        try:
            parsed.append(parse(_cells(line)))
        except DataError as error:
            raise DataError(f"{path}, line {number}: {error}") from None
    return parsed


def _cells(line: str) -> list[str]:
    """Split at tabs or, where spaces stand for them, at both; and undo a spreadsheet's quoting."""
    if " " not in line and '"' not in line:
        return line.split("\t")
    cells = [cell.strip() for cell in line.split("\t")]
    if any(" " in cell for cell in cells[:1] + [cell for cell in cells[1:3] if cell[:1].isdigit()]):
        cells = line.split(maxsplit=8)
    return [
        match[1].replace('""', '"') if (match := _QUOTED_CELL.fullmatch(cell)) else cell for cell in cells
    ]


def _bed_region(cells: list[str]) -> Region:
    if cells[0].startswith(">"):
        raise DataError("this looks like FASTA; give the regions as BED or GFF3")
    if len(cells) < 3:
        raise DataError("BED needs a contig, a start and an end; separate them with tabs")
    contig, start, end, name, _, strand, *_ = *cells, "", "", ""
    return _region("" if name == "." else name, contig, _position(start), _position(end), strand)


def _gff3_feature(cells: list[str]) -> _Feature:
    if len(cells) < 8:
        raise DataError(f"GFF3 has 9 columns, not {len(cells)}; separate them with tabs")
    contig, _, kind, start, end, _, strand, _, text, *_ = *cells, ""
    if re.match(r'\w+ "', text):
        raise DataError("this looks like GTF; convert it to GFF3 or BED, for example with gffread")
    if _position(start) == 0:
        raise DataError("the start is 0, but GFF3 counts from 1; if the starts count from 0, add 1 to each")
    attributes = {tag.strip(): value for tag, _, value in (pair.partition("=") for pair in text.split(";"))}
    key = unquote(attributes.get("ID", ""))
    name = unquote(attributes.get("Name", "")) or key
    parents = [
        unquote(one) for tag in ("Parent", "Derives_from") for one in attributes.get(tag, "").split(",")
    ]
    # Tabs and line breaks can be percent-encoded here, but would break the rows of a table.
    name, contig = (re.sub(r"[\t\r\n]", " ", value) for value in (name, unquote(contig)))
    return _Feature(_region(name, contig, _position(start) - 1, _position(end), strand), kind, key, parents)


def _position(text: str) -> int:
    if not _POSITION.fullmatch(text):
        raise DataError(f"{text[:40]!r} is not a position; write the start and end in full, as whole numbers")
    return int(text.replace(",", ""))


def _region(name: str, contig: str, start: int, end: int, strand: str) -> Region:
    if end <= start:
        raise DataError(
            "the region ends before its first base; put the lower position first, on either strand"
        )
    if strand not in _STRANDS:
        raise DataError(f"{strand[:40]!r} is not a strand; write +, - or a dot")
    region = Region(name, contig, start, end, _STRANDS[strand])
    return region if name else region._replace(id=region.location)


def _precursors(features: list[_Feature], path: str | Path) -> list[Region]:
    keys = {feature.key for feature in features if feature.key}
    outermost = [feature for feature in features if keys.isdisjoint(set(feature.parents) - {feature.key})]
    precursors = [feature for feature in features if feature.type.lower() in PRECURSOR_TYPES]
    if not precursors:
        return [feature.region for feature in outermost or features]
    if others := Counter(
        feature.type for feature in outermost if feature.type.lower() not in PRECURSOR_TYPES
    ):
        logging.getLogger(__name__).warning(
            "%s: took the precursors and left out %s; to score those too, give them as BED",
            path,
            ", ".join(f"{count:,} of type {kind}" for kind, count in others.most_common()),
        )
    return [feature.region for feature in precursors]
