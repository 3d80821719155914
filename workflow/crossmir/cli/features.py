"""``crossmir features``."""

from typing import Annotated

import typer

from crossmir.cli.options import Input, Output, Threads, as_usage_error
from crossmir.defaults import (
    FEATURE_SET,
    SEED,
    SHUFFLES,
)
lazy from crossmir.cli.table import write_scores
lazy from crossmir.features.scorer import features_scorer


def features(
    file: Input,
    feature_set: Annotated[
        str,
        typer.Option(
            "--set",
            metavar="NAMES",
            help="A set, such as FS1 to FS7, SELECT, kmers or it; or a list, such as FS3,MFE,%G+C.",
        ),
    ] = FEATURE_SET,
    shuffles: Annotated[
        int, typer.Option(metavar="N", help="Shuffles behind the z-scores and p.")
    ] = SHUFFLES,
    seed: Annotated[int, typer.Option(metavar="S", help="Seed of the shuffles.")] = SEED,
    output: Output = "-",
    threads: Threads = None,
) -> None:
    """Compute sequence and structure features.

    Writes TSV with one row for each record: id, the features, note. An undefined value is empty.
    """
    with as_usage_error():
        scorer = features_scorer(feature_set, shuffles, seed)
    write_scores(file, output, scorer, threads)
