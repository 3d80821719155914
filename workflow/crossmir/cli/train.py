"""``crossmir train``."""

from typing import Annotated

import typer

from crossmir.cli.options import Threads
from crossmir.defaults import (
    SEED,
)
lazy from crossmir.cli.output import check_outputs, open_binary_outputs, open_outputs, progress
lazy from crossmir.cli.table import write_rows
lazy from crossmir.models.detector.custom import train_detector
lazy from crossmir.models.detector.model import save_detector
lazy from crossmir.sequences.fasta import read_fasta


def train(
    positives: Annotated[str, typer.Option(metavar="FILE", help="FASTA of real precursors.")],
    output: Annotated[str, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    negatives: Annotated[str | None, typer.Option(metavar="FILE", help="FASTA of false hairpins.")] = None,
    cds: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="FASTA of coding sequences, to cut false hairpins from."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", min=0)] = SEED,
    threads: Threads = None,
) -> None:
    """Train a detector on your own data.

    Writes a model for --model, and prints its cross-validated performance beside the shipped model's.
    """
    if not (negatives or cds):
        raise typer.BadParameter("give --negatives, --cds or both")
    if output == "-":
        raise typer.BadParameter("name a file for the model", param_hint="the output")

    inputs = [positives, negatives, cds]
    check_outputs([output, "-"], inputs)
    with open_binary_outputs([output], inputs) as (file,), progress() as show:
        show("Training")
        false, genes = (read_fasta(source) if source else None for source in (negatives, cds))
        detector, estimate = train_detector(read_fasta(positives), false, genes, seed, threads)
        save_detector(detector, file)
    with open_outputs({"estimate": "-"}, inputs) as files:
        write_rows(estimate, files["estimate"], "%.4g", header=True)
