"""The shell of a command that turns sequences into a table."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TextIO

import pandas as pd

from crossmir.cli.output import open_outputs, progress
from crossmir.scoring import Scorer, score_records
from crossmir.sequences.fasta import read_fasta
from crossmir.tables import inert_text


def write_scores(
    source: str, output: str, scorer: Scorer, threads: int | None, float_format: str = "%.6g"
) -> None:
    """Score a FASTA file and write its table."""
    with open_outputs({"table": output}, [source]) as files:
        for _ in write_parts(
            score_records(read_fasta(source), scorer, threads), files["table"], float_format
        ):
            pass


def write_parts(parts: Generator[pd.DataFrame], file: TextIO, float_format: str) -> Iterator[pd.DataFrame]:
    """Write consecutive parts of a table as they come, and pass each on."""
    done = 0
    with progress(visible=not file.isatty()) as show, closing(parts):
        for part in parts:
            write_rows(part, file, float_format, header=not done)
            done += len(part)
            show(f"{done:,} sequences done")
            yield part


def write_rows(table: pd.DataFrame, file: TextIO, float_format: str, header: bool) -> None:
    """Write TSV. Unlike ``to_csv`` this quotes nothing, so ids stay as they came."""
    if header:
        file.write("\t".join(table.columns) + "\n")
    columns = [_cells(column, float_format) for _, column in table.items()]
    file.writelines("\t".join(row) + "\n" for row in zip(*columns, strict=True))
    file.flush()


def _cells(column: pd.Series, float_format: str) -> list[str]:
    if pd.api.types.is_integer_dtype(column):
        return column.astype("str").fillna("").tolist()
    if pd.api.types.is_numeric_dtype(column):
        values = column.to_numpy(float) + 0.0  # turns -0 into 0
        return [float_format % value if value == value else "" for value in values.tolist()]
    return inert_text(column.astype("str").fillna("")).tolist()
