"""The species table, with the config's changes to it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.schemas import load_schema, refuse, schema_problems
from crossmir.sheets import read_sheet
from crossmir.suggestions import suggest

_LOWER_CASE_COLUMNS = ("species", "kingdom", "cds_from")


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
    for line, row in read_sheet(path, schema):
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


def _cds_problems(rows: dict[str, dict[str, str]]) -> Iterator[str]:
    for code, row in rows.items():
        stand_in = row["cds_from"]
        if stand_in not in rows:
            yield f"{code}: its stand-in {stand_in!r} has no row; {suggest(stand_in, rows)}"
        elif (further := rows[stand_in]["cds_from"]) != stand_in:
            yield f"{code}: its stand-in {stand_in} has no CDS of its own; name another, such as {further}."
        elif stand_in == code and "cds" not in row:
            yield f"{code}: no CDS; give a file or address under cds, or a stand-in under cds_from."
