"""The table of genomes, and the files that the settings of scan and annotate name."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import urlsplit

from crossmir.datasets.catalogue import users_file
from crossmir.datasets.reference import resolve_taxon
from crossmir.datasets.reference.sources import DATABASES, NO_BUNDLED
from crossmir.datasets.sources import Source
from crossmir.errors import DataError
from crossmir.reads.trimming import parse_adapter
from crossmir.schemas import load_schema, refuse, schema_problems
from crossmir.sheets import read_sheet

_LIBRARY = re.compile(r"\S.*\.(fastq|fq)(\.\w+)?", re.IGNORECASE)


class Genome(NamedTuple):
    """A genome of the table, with the libraries of all its rows."""

    genome: Source
    species: str
    reads: list[Source]
    adapter: str | None
    code: str | None


def read_genomes(table: str | None) -> dict[str, Genome]:
    """Return the genomes by name. Further rows of a name add libraries, and may leave other cells empty."""
    if table is None:
        return {}
    path, schema = Path(table).expanduser(), load_schema("genomes")
    if not path.is_file():
        raise DataError(
            f"config: annotate.genomes: there is no file {table}; paths start at the working folder."
        )
    rows: dict[str, dict[str, str]] = {}
    reads: dict[str, list[str]] = {}
    problems = []
    for line, cells in read_sheet(path, schema):
        row = {column: cell for column, cell in cells.items() if column in schema["properties"]}
        if name := normalize("NFC", row.get("name", "")):  # macOS may spell an accent as two characters
            row["name"] = name
        library, earlier = row.pop("reads", None), rows.get(name, {}) if name else {}
        found = [*schema_problems(earlier | row, schema), *_value_problems(row)]
        found += [
            f"the column {column!r} is not read; give {cell} under 'reads', in a row of its own."
            for column, cell in cells.items()
            if column not in schema["properties"] and _LIBRARY.fullmatch(cell)
        ]
        found += [
            f"{name!r} has the {column} {earlier[column]!r} already; give this row another name."
            for column, cell in row.items()
            if earlier.get(column, cell) != cell
        ]
        if name not in rows and name.lower() in map(str.lower, rows):
            found.append(
                f"{name!r} differs from an earlier name only in case; spell both alike, or rename one."
            )
        if library in reads.setdefault(name, []):
            found.append(f"{name!r} has the library {library} already; give it once.")
        problems += [f"line {line}: {problem}" for problem in found]
        rows[name] = row | earlier
        reads[name] += [library] if library else []
    refuse(problems if rows else ["there is no row under the header; add one for each genome."], str(path))
    return {
        name: Genome(
            _named_file(row["genome"]),
            row["species"],
            list(map(_named_file, reads[name])),
            row.get("adapter"),
            row.get("code"),
        )
        for name, row in rows.items()
    }


def _value_problems(row: dict[str, str]) -> Iterator[str]:
    for column, check in ("species", resolve_taxon), ("adapter", parse_adapter):
        try:
            if column in row:
                check(row[column])
        except DataError as error:
            yield str(error)


def _named_file(place: str) -> Source:
    """Keep a download's own name, which its library's columns take."""
    return users_file(PurePosixPath(urlsplit(place).path).name or "file", place)


def reference_files(sources: Sequence[str]) -> list[Source]:
    """Return the files that a ``reference`` setting adds, for the workflow to fetch before any job."""
    added = [source for source in sources if source.lower() != NO_BUNDLED]
    return [file for source in added for file in DATABASES.get(source.lower()) or [_named_file(source)]]


def reference_sources(sources: Sequence[str], files: Sequence[str]) -> list[str]:
    """Return what ``load_reference`` takes in place of a setting, given its files as a job has them."""
    return [*(source for source in sources if source.lower() == NO_BUNDLED), *files]


def check_taxa(settings: dict[str, Any], section: str) -> None:
    """Refuse an unknown taxon among a section's settings, before any job."""
    for taxon in filter(None, [settings.get("species"), *settings["without"]]):
        try:
            resolve_taxon(taxon)
        except DataError as error:
            raise DataError(f"config: {section}: {error}") from None
