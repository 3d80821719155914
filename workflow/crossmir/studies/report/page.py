"""The report: a run's figures, tables and captions as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from docutils.core import publish_parts
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from crossmir.studies.lopes.figures.marks import marked_codes, marks_legend
from crossmir.studies.report.contents import REPORT_SOURCES, Entry, Study, in_reading_order
from crossmir.tables import read_table

MAX_ROWS = 200
RST_SETTINGS = {
    "raw_enabled": False,  # captions quote settings, which must stay text
    "file_insertion_enabled": False,
    "halt_level": 2,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "stylesheet_path": [],
    "_disable_config": True,
}


@dataclass(frozen=True)
class ShownTable:
    """A table's first rows as text, with what the page says below them."""

    cells: pd.DataFrame
    numeric: list[bool]
    total_rows: int
    legend: list[str]


def render_page(entries: Iterable[Entry], results: Path, config: Mapping[str, Any]) -> str:
    """Return the page for a run whose files are in `results`; its links are relative to that folder."""
    templates = Environment(
        loader=FileSystemLoader(REPORT_SOURCES),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    def text(name: str, species: pd.DataFrame | None = None) -> Markup:
        # Captions are also templates for Snakemake's own report, which offers them `snakemake.config`.
        source = templates.get_template(f"{name}.rst").render(snakemake={"config": config}, species=species)
        return Markup(publish_parts(source, writer="html5", settings_overrides=RST_SETTINGS)["body"])

    studies: dict[Study, dict[str, list[Entry]]] = {}
    for entry in in_reading_order(entries):
        studies.setdefault(entry.study, {}).setdefault(entry.section, []).append(entry)
    return templates.get_template("page.html").render(
        run=config["name"],
        version=version("crossmir"),
        studies=studies,
        text=text,
        image=lambda file: b64encode((results / file).read_bytes()).decode("ascii"),
        species={study: read_table(results / study.species) if study.species else None for study in studies},
        table=lambda file, species: show_table(read_table(results / file), species),
    )


def show_table(table: pd.DataFrame, species: pd.DataFrame | None) -> ShownTable:
    """Round a table for reading, leave out its empty columns, and mark its species."""
    shown = table.dropna(axis=1, how="all") if len(table) else table
    cells = pd.DataFrame({name: _as_text(column) for name, column in shown.head(MAX_ROWS).items()})
    legend = []
    if species is not None and "species" in cells:
        legend = marks_legend(species[species["species"].isin(cells["species"])])
        cells["species"] = cells["species"].replace(marked_codes(species))
    return ShownTable(cells, [dtype.kind in "iuf" for dtype in shown.dtypes], len(table), legend)


def _as_text(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "b":
        return column.map({True: "yes", False: "no"})
    if column.dtype.kind != "f":
        return column.astype(str).fillna("")
    if column.name == "p" or str(column.name).endswith("_p"):
        text = column.map(lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}")
    else:
        digits = 1 if column.abs().max() >= 10 else 2
        text = column.map(lambda value: f"{value:z,.{digits}f}")
    return text.mask(column.isna(), "")
