"""Tables of regions, written as BED and GFF3.

GFF3 follows version 1.26 of the Sequence Ontology's specification.
"""

import re
from collections.abc import Iterable
from typing import TextIO
from urllib.parse import quote

import pandas as pd

from crossmir.sequences.regions import Region

_RESERVED_IN_ATTRIBUTES = re.compile(r"[\x00-\x1f\x7f%;=&,]|^ | $")
# Only what would be misread: most programs match a contig's name with the genome's without decoding it.
_RESERVED_IN_CONTIGS = re.compile(r"[\x00-\x20\x7f]|%(?=[0-9A-Fa-f]{2})|^[>#]")
_REGION_COLUMNS = [*Region._fields, "probability"]


def write_bed(table: pd.DataFrame, file: TextIO) -> None:
    """Write the fields of :class:`Region` as BED6, with 1,000 times ``probability`` as the score."""
    for row in table[_REGION_COLUMNS].fillna({"probability": 0}).itertuples(index=False):
        name = re.sub(r"[\t\r\n]", " ", str(row.id)) or "."
        file.write(
            f"{row.contig}\t{row.start}\t{row.end}\t{name}\t{1000 * row.probability:.0f}\t{row.strand}\n"
        )


def write_gff3(
    table: pd.DataFrame, file: TextIO, comments: Iterable[str] = (), lengths: dict[str, int] | None = None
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


def _texts(column: pd.Series) -> list[str]:
    return [
        "" if missing else f"{value:z.6g}" if isinstance(value, float) else str(value)
        for value, missing in zip(column.tolist(), column.isna(), strict=True)
    ]


def _escape_contig(contig: str) -> str:
    return _RESERVED_IN_CONTIGS.sub(lambda match: quote(match[0]), contig)


def _escape_attribute(text: str) -> str:
    return _RESERVED_IN_ATTRIBUTES.sub(lambda match: quote(match[0]), text)
