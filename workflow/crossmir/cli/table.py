"""The shell of a command that turns a FASTA file into a table."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pandas as pd

from crossmir.cli.output import open_output
from crossmir.scoring import Scorer, score_records
from crossmir.sequences.fasta import read_fasta
from crossmir.tables import inert_text


def write_scores(
    source: str, output: str, scorer: Scorer, threads: int | None, float_format: str = "%.6g"
) -> None:
    """Score a FASTA file and write its table as TSV, part by part."""
    with (
        open_output(output, [source]) as file,
        _progress(visible=sys.stderr.isatty() and not file.isatty()) as show_count,
        closing(score_records(read_fasta(source), scorer, threads)) as parts,
    ):
        done = 0
        for part in parts:
            if not done:
                file.write("\t".join(part.columns) + "\n")
            columns = [_cells(column, float_format) for _, column in part.items()]
            file.writelines("\t".join(row) + "\n" for row in zip(*columns, strict=True))
            file.flush()
            done += len(part)
            show_count(done)


def _cells(column: pd.Series, float_format: str) -> list[str]:
    """Return a column as text. Unlike ``to_csv`` this quotes nothing, so ids stay as they came."""
    if pd.api.types.is_numeric_dtype(column):
        values = column.to_numpy(float) + 0.0  # turns -0 into 0
        return [float_format % value if value == value else "" for value in values.tolist()]
    return inert_text(column.astype("str").fillna("")).tolist()


@contextmanager
def _progress(visible: bool) -> Iterator[Callable[[int], None]]:
    if not visible:
        yield lambda done: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Working (the very first run also compiles)") as status:
        yield lambda done: status.update(f"{done:,} sequences done")
