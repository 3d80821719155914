"""A table as the report shows it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.stats.intervals import Evidence
from crossmir.studies.lopes.figures.marks import marked_codes, marks_legend

MAX_ROWS = 200

_BREAK = "\N{ZERO WIDTH SPACE}"

# In characters. page.css gives prose the same least width, and lets it break anywhere.
_LONGEST_LABEL, _PROSE_WIDTH, _PADDING, _VERDICT_WIDTH = 28, 16, 2, 18
_PHONE_WIDTH, _PAPER_WIDTH = 44, 120


class ShownTable(NamedTuple):
    """A table's first rows as text, with what the page says below them.

    `kinds` calls each column a number, a verdict, prose or a label. `names` spells out species codes.
    """

    cells: pd.DataFrame
    kinds: list[str]
    names: dict[str, str]
    total_rows: int
    legend: list[str]

    @property
    def headings(self) -> list[str]:
        """The columns' names as words, which may also break after a plus."""
        return [str(name).replace("_", " ").replace("+", f"+{_BREAK}") for name in self.cells]

    @property
    def too_wide_for(self) -> list[str]:
        """Where its columns cannot stand side by side, so that each row becomes a labelled block."""
        needed = sum(
            _PADDING + self._least_width(heading, self.cells[name], kind)
            for name, heading, kind in zip(self.cells, self.headings, self.kinds, strict=True)
        )
        return [
            medium for medium, width in (("phone", _PHONE_WIDTH), ("paper", _PAPER_WIDTH)) if needed > width
        ]

    def _least_width(self, heading: str, column: pd.Series, kind: str) -> int:
        if width := {"prose": _PROSE_WIDTH, "verdict": _VERDICT_WIDTH}.get(kind):
            return width
        texts = [*column, *(self.names.get(cell, "") for cell in column)]
        unbroken = texts if kind == "number" else " ".join(texts).split()
        return max(map(len, [*unbroken, *heading.replace(_BREAK, " ").split()]))


def show_table(table: pd.DataFrame, species: pd.DataFrame | None, names: Mapping[str, str]) -> ShownTable:
    """Round a table for reading, leave out its empty columns, and mark and name its species."""
    shown = table.dropna(axis=1, how="all") if len(table) else table
    cells = pd.DataFrame({name: _as_text(column) for name, column in shown.head(MAX_ROWS).items()})
    legend, marked = [], {}
    if species is not None and "species" in cells:
        legend = marks_legend(species[species["species"].isin(cells["species"])])
        marked = marked_codes(species)
        cells["species"] = cells["species"].replace(marked)
    names = {} if "name" in cells else {**names, **{marked[code]: names[code] for code in marked}}
    kinds = [_kind(shown[name], cells[name]) for name in cells]
    return ShownTable(cells, kinds, names, len(table), legend)


def _kind(column: pd.Series, cells: pd.Series) -> str:
    if column.dtype.kind in "iuf":
        return "number"
    if column.name == "verdict":
        return "verdict"
    return "prose" if any(len(cell) > _LONGEST_LABEL for cell in cells) else "label"


def _as_text(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "b":
        return column.map({True: "yes", False: "no"})
    if column.dtype.kind != "f":
        return column.astype(str).fillna("")
    if column.name == "p" or str(column.name).endswith("_p"):
        text = column.map(lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}")
    elif column.name in Evidence._fields:  # each claim has its own scale
        text = column.map(lambda value: np.format_float_positional(value, 3, fractional=False, trim="-"))
    else:
        digits = 1 if column.abs().max() >= 10 else 2
        text = column.map(lambda value: f"{value:z,.{digits}f}")
    return text.mask(column.isna(), "")
