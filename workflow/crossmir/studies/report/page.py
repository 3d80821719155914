"""The report: a run's summary, figures, tables and captions as one self-contained HTML page."""

import gzip
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from docutils.core import publish_parts
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup
from PIL import Image

from crossmir.studies.claims import FAILS, HOLDS, UNCLEAR
from crossmir.studies.report.contents import RECORDED_RUN, REPORT_SOURCES, Entry, Study, in_reading_order
from crossmir.studies.report.sizes import sizes_of
from crossmir.studies.report.species_names import named_in, species_names
from crossmir.studies.report.tables import ShownTable, show_table
from crossmir.studies.report.verdicts import Verdicts, gather_verdicts, has_verdicts
from crossmir.tables import read_table

LARGEST_PLAIN_FILE = 500_000
"""Bytes. A larger file goes into the page compressed, to keep the page small enough to send."""

MARKS = {HOLDS: "\N{CHECK MARK}", FAILS: "\N{BALLOT X}", UNCLEAR: "?"}
RST_SETTINGS = {
    "raw_enabled": False,  # captions quote settings, which must stay text
    "file_insertion_enabled": False,
    "halt_level": 2,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "stylesheet_path": [],
    "_disable_config": True,
}


class Attachment(NamedTuple):
    """A file within the page: the name to save it under, and its content in base64."""

    name: str
    content: str


class Part:
    """What the page says of one study."""

    def __init__(self, study: Study, entries: list[Entry], results: Path, config: Mapping[str, Any]) -> None:
        self.study, self.entries = study, entries
        self._read = cache(lambda file: read_table(results / file))
        self.species = self._read(study.species) if study.species else None
        self.sizes = sizes_of(study, config, self.species)
        self.is_small = any(size.is_short for size in self.sizes)
        self._names = species_names(self.species)

    def table(self, file: str) -> ShownTable:
        """Return a table as it is shown."""
        return show_table(self._read(file), self.species, self._names)

    def key(self, entries: Iterable[Entry]) -> dict[str, str]:
        """Return the names of the species in the tables of some results."""
        return named_in((self._read(file) for entry in entries for file in entry.tables), self._names)

    def verdicts(self) -> list[tuple[Entry, Verdicts]]:
        """Return every table of claims, with the result that it belongs to."""
        return [
            (entry, gather_verdicts(self._read(file), _recorded(file)))
            for entry in self.entries
            for file in entry.tables
            if has_verdicts(self._read(file))
        ]


def render_page(entries: Iterable[Entry], results: Path, config: Mapping[str, Any]) -> str:
    """Return the page for some results of a run whose files are in `results`."""
    templates = Environment(
        loader=FileSystemLoader(REPORT_SOURCES),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    def text(name: str) -> Markup:
        # Captions are also templates for Snakemake's own report, which offers them `snakemake.config`.
        source = templates.get_template(f"{name}.rst").render(snakemake={"config": config})
        return Markup(publish_parts(source, writer="html5", settings_overrides=RST_SETTINGS)["body"])

    studies: dict[Study, list[Entry]] = {}
    for entry in in_reading_order(entries):
        studies.setdefault(entry.study, []).append(entry)
    return templates.get_template("page.html").render(
        run=config["name"],
        version=version("crossmir"),
        parts=[Part(study, its_entries, results, config) for study, its_entries in studies.items()],
        marks=MARKS,
        text=text,
        image=lambda file: _base64(_as_webp(results / file)),
        attach=lambda file: _attach(results / file),
    )


def _recorded(file: str) -> pd.DataFrame | None:
    return read_table(RECORDED_RUN / file) if (RECORDED_RUN / file).is_file() else None


def _attach(file: Path) -> Attachment:
    content = file.read_bytes()
    if len(content) > LARGEST_PLAIN_FILE and file.suffix not in (".pdf", ".parquet", ".gz"):
        return Attachment(f"{file.name}.gz", _base64(gzip.compress(content, mtime=0)))
    return Attachment(file.name, _base64(content))


def _as_webp(figure: Path) -> bytes:
    """Return the same pixels in half the bytes of a PNG."""
    content = BytesIO()
    with Image.open(figure) as image:
        image.save(content, "webp", lossless=True, method=1, quality=0)  # more effort gains little
    return content.getvalue()


def _base64(content: bytes) -> str:
    return b64encode(content).decode("ascii")
