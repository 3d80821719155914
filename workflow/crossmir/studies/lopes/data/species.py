"""The species table, with the config's changes to it."""

import csv
import io
import re
from collections.abc import Iterator
from json import detect_encoding
from pathlib import Path
from typing import Any, NamedTuple

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.schemas import load_schema, refuse, schema_problems
from crossmir.suggestions import suggest

_LOWER_CASE_COLUMNS = ("species", "kingdom", "cds_from")
_HEADER = re.compile(r"^(?=.*\bspecies\b)(?=.*\bkingdom\b).*?([\t,;])", re.IGNORECASE | re.MULTILINE)


class Species(NamedTuple):
    """A species and its sources. ``cds`` is that of ``cds_from``: the species itself or its stand-in."""

    species: str
    name: str
    group: str
    kingdom: str
    positives: str
    cds_from: str
    cds: str
    own_positives_file: bool = False


def read_species(config: dict[str, Any]) -> dict[str, Species]:
    """Return the config's species table by code, in display order: the table's, with each group together."""
    table = config["species_table"]
    rows = read_species_table(_locate(table))
    named = {"cds": config["cds"], "stand_ins": [*config["stand_ins"], *config["stand_ins"].values()]}
    unknown = [
        f"{setting}: {code!r} is not in {table}; {suggest(code, rows)}"
        for setting, codes in named.items()
        for code in codes
        if code not in rows
    ]
    refuse(unknown, "config")
    for code, stand_in in config["stand_ins"].items():
        rows[code]["cds_from"] = stand_in
    for code, cds in config["cds"].items():
        rows[code] |= {"cds": cds, "cds_from": code}
    refuse(list(_cds_problems(rows)), table)

    groups = [row["group"] for row in rows.values()]
    return {
        code: Species(
            code,
            row["name"],
            row["group"],
            row["kingdom"],
            row.get("positives", config["positives"]),
            row["cds_from"],
            rows[row["cds_from"]]["cds"],
            own_positives_file="positives" in row,
        )
        for code, row in sorted(rows.items(), key=lambda item: groups.index(item[1]["group"]))
    }


def read_species_table(path: Path) -> dict[str, dict[str, str]]:
    """Return each row's filled cells by code, from a table with tabs, commas or semicolons."""
    schema = load_schema("species")
    rows: dict[str, dict[str, str]] = {}
    problems = []
    for line, row in _cells(path):
        row |= {column: row[column].lower() for column in _LOWER_CASE_COLUMNS if column in row}
        found = list(schema_problems(row, schema))
        code = row.get("species", "")
        if code and code in rows:
            found.append(f"{code!r} has a row already; keep one of them.")
        if "cds" in row and row.setdefault("cds_from", code) != code:
            found.append("both cds and cds_from are filled in; empty one of them.")
        problems += [f"line {line}: {problem}" for problem in found]
        rows[code] = {"cds_from": code} | row
    refuse(problems if rows else ["there is no row under the header; add one for each species."], str(path))
    return rows


def _locate(table: str) -> Path:
    for path in Path(table).expanduser(), project_file(table):
        if path.is_file():
            return path
    raise DataError(f"config: species_table: there is no file {table}; paths start at the working folder.")


def _read_text(path: Path) -> str:
    """Read UTF-8, or UTF-16 by its byte order mark, with plain line ends and spaces."""
    try:
        return path.read_text(detect_encoding(path.read_bytes())).replace("\xa0", " ")
    except UnicodeDecodeError:
        raise DataError(f"{path}: not Unicode text; save it as 'CSV UTF-8' or 'Unicode Text'.") from None


def _cells(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number and filled cells, skipping titles, comments and empty rows."""
    text = _read_text(path)
    header = _HEADER.search(text)
    if not header:
        raise DataError(
            f"{path}: no header with the columns species, name, group and kingdom; "
            "save the table as text with tabs or commas between the columns."
        )
    skipped = text.count("\n", 0, header.start())
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=header[1], skipinitialspace=True)
    columns = [re.sub(r"[\s-]+", "_", cell.strip("# ").lower()) for cell in next(reader)]
    refuse(list(_column_problems(columns)), str(path))
    for cells in reader:
        line = skipped + reader.line_num
        cells = [cell.strip() for cell in cells]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if any(cells[len(columns) :]) or any("\n" in cell and header[1] in cell for cell in cells):
            raise DataError(
                f"{path}: line {line}: the cells do not fit the header; check separators and quotes."
            )
        yield line, {column: cell for column, cell in zip(columns, cells, strict=False) if cell}


def _column_problems(columns: list[str]) -> Iterator[str]:
    """Refuse what looks like a misspelt column, which would be ignored like a user's column of notes."""
    schema = load_schema("species")
    absent = [column for column in schema["properties"] if column not in columns]
    for column in dict.fromkeys(columns):
        if column in schema["properties"]:
            if columns.count(column) > 1:
                yield f"the column {column!r} is there twice; keep one."
        elif (hint := suggest(column, absent)).endswith("?"):
            yield f"unknown column {column!r}; {hint}"
    yield from (
        f"the column {column!r} is missing; add it." for column in schema["required"] if column in absent
    )


def _cds_problems(rows: dict[str, dict[str, str]]) -> Iterator[str]:
    for code, row in rows.items():
        stand_in = row["cds_from"]
        if stand_in not in rows:
            yield f"{code}: its stand-in {stand_in!r} has no row; {suggest(stand_in, rows)}"
        elif (further := rows[stand_in]["cds_from"]) != stand_in:
            yield f"{code}: its stand-in {stand_in} has no CDS of its own; name another, such as {further}."
        elif stand_in == code and "cds" not in row:
            yield f"{code}: no CDS; give a file or address under cds, or a stand-in under cds_from."
