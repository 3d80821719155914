"""``crossmir origin``."""

import sys
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Annotated

import typer

from crossmir.cli.options import Input, Output, Threads
from crossmir.errors import DataError

if TYPE_CHECKING:
    import pandas as pd


def origin(
    file: Input,
    expect: Annotated[
        str | None,
        typer.Option(metavar="TAXON", help="The sample's taxon, such as Mammalia; flags contaminants."),
    ] = None,
    reference: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="FASTA of further hairpins, each with its taxon after its id."),
    ] = None,
    confidence: Annotated[float, typer.Option(metavar="P", help="The confidence that a call needs.")] = 0.9,
    output: Output = "-",
    threads: Threads = None,
) -> None:
    """Find the taxon that each hairpin comes from.

    Writes TSV with one row for each record: id, taxon, rank, confidence, lineage, nearest, identity, note.
    With --expect there is also a column verdict, and a summary on standard error.
    """
    from crossmir.cli.table import write_scores
    from crossmir.models.origin.expectation import SampleSummary
    from crossmir.models.origin.references import label_references
    from crossmir.models.origin.scorer import origin_scorer
    from crossmir.sequences.fasta import read_fasta

    references = label_references(read_fasta(reference), str(reference)) if reference else []
    try:
        scorer = origin_scorer(references, expect, confidence)
    except DataError as error:
        raise typer.BadParameter(str(error)) from None
    if reference and Path(output).exists() and reference.samefile(output):
        raise typer.BadParameter(f"{output} is also an input; write to another file", param_hint="the output")
    summary, lock = SampleSummary(), Lock()

    def score_and_count(sequences: list[str]) -> "pd.DataFrame":
        table = scorer.score(sequences)
        with lock:
            summary.add(table)
        return table

    write_scores(file, output, replace(scorer, score=score_and_count) if expect else scorer, threads, "%.3f")
    if expect:
        print(summary, file=sys.stderr)
