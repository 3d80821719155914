"""The workflow's tables: TSV for people, Parquet for bulk."""

from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

import pandas as pd

# A leading quote counts too: readers strip it, and then see what it hid.
_FORMULA_STARTS = ("=", "+", "-", "@", '"')


def inert_text(column: pd.Series) -> pd.Series:
    """Put an apostrophe before any text that a spreadsheet would run as a formula; a lone sign is safe."""
    risky = column.str.startswith(_FORMULA_STARTS) & ~column.isin(("+", "-"))
    return column.mask(risky, "'" + column)


def read_table(path: str | Path) -> pd.DataFrame:
    """Read a table that :func:`write_table` wrote. Only an empty cell is missing; ids stay text."""
    if Path(path).suffix == ".parquet":
        return pd.read_parquet(path)
    return pd.read_csv(path, sep="\t", dtype={"id": str}, keep_default_na=False, na_values=[""])


def read_tables(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Read tables with the same columns as one."""
    return pd.concat(map(read_table, paths), ignore_index=True)


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    """Write Parquet, or TSV with six significant digits, according to the suffix."""
    if Path(path).suffix == ".parquet":
        table.to_parquet(path, index=False)
    else:
        write_tsv(table, path)


def write_tsv(table: pd.DataFrame, file: str | Path | TextIO) -> None:
    """Write TSV with six significant digits, whose text no spreadsheet will run."""
    table = table.apply(lambda column: inert_text(column) if column.dtype == "str" else column)
    table.to_csv(file, sep="\t", index=False, float_format="%.6g", lineterminator="\n")
