"""The workflow's tables: TSV for people, Parquet for bulk."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TextIO

import pandas as pd

# A leading quote counts too: readers strip it, and then see what it hid. A lone sign is safe.
_FORMULA = r"""(?:[=@"\t\r]|[-+][\s\S])"""
_RISKY = f"'*{_FORMULA}"  # with apostrophes of its own too, so that the escape can be undone
_ESCAPED = f"'+{_FORMULA}"


def inert_text(column: pd.Series) -> pd.Series:
    """Put an apostrophe before any text that a spreadsheet would run as a formula."""
    return _with_apostrophes(column, _RISKY)


def _with_apostrophes(column: pd.Series, pattern: str) -> pd.Series:
    if column.dtype == "str":
        return column.mask(column.str.match(pattern), "'" + column)
    if column.dtype in (object, "category"):  # text may stand among other values
        return column.astype(object).mask(
            [isinstance(cell, str) and bool(re.match(pattern, cell)) for cell in column],
            "'" + column.astype("str"),
        )
    return column


def _without_apostrophes(column: pd.Series) -> pd.Series:
    return column.mask(column.str.match(_ESCAPED), column.str[1:]) if column.dtype == "str" else column


def read_table(path: str | Path, skip_lines: int = 0) -> pd.DataFrame:
    """Read a table as :func:`write_table` was given it. Only an empty cell is missing; ids stay text."""
    if Path(path).suffix == ".parquet":
        return pd.read_parquet(path)
    table = pd.read_csv(
        path, sep="\t", skiprows=skip_lines, dtype={"id": str}, keep_default_na=False, na_values=[""]
    )
    return _with_text_changed(table, _without_apostrophes)


def read_tables(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Read tables with the same columns as one."""
    return pd.concat(map(read_table, paths), ignore_index=True)


def write_table(table: pd.DataFrame, path: str | Path, for_people: bool = True) -> None:
    """Write Parquet, or TSV as :func:`write_tsv` does, according to the suffix."""
    if Path(path).suffix == ".parquet":
        table.to_parquet(path, index=False)
    else:
        write_tsv(table, path, for_people)


def write_tsv(table: pd.DataFrame, file: str | Path | TextIO, for_people: bool = True) -> None:
    """Write TSV with six significant digits.

    No spreadsheet will run the text of a table ``for_people``. One that only hands ids on to other steps
    keeps them as they are in the user's files.
    """
    table = _with_text_changed(table, partial(_with_apostrophes, pattern=_RISKY if for_people else _ESCAPED))
    table.to_csv(file, sep="\t", index=False, float_format="%.6g", lineterminator="\n")


def _with_text_changed(table: pd.DataFrame, change: Callable[[pd.Series], pd.Series]) -> pd.DataFrame:
    """Change the titles too, since some are the names of users' genomes or libraries."""
    return table.apply(change).set_axis(change(table.columns.to_series()).tolist(), axis="columns")
