"""``crossmir origin``."""

import sys
from typing import Annotated

import typer

from crossmir.cli.options import Input, Output, Threads, as_usage_error
from crossmir.defaults import CONFIDENCE
lazy from crossmir.cli.output import open_outputs
lazy from crossmir.cli.table import write_parts
lazy from crossmir.models.origin.expectation import SampleSummary
lazy from crossmir.models.origin.references import label_references
lazy from crossmir.models.origin.scorer import origin_scorer
lazy from crossmir.scoring import score_records
lazy from crossmir.sequences.fasta import read_fasta


def origin(
    file: Input,
    expect: Annotated[
        str | None,
        typer.Option(metavar="TAXON", help="The sample's taxon, such as Mammalia; flags contaminants."),
    ] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option(
            "--reference",
            metavar="FILE",
            help="FASTA of further hairpins, each with its taxon after its id. Repeat it for each file.",
        ),
    ] = None,
    confidence: Annotated[
        float, typer.Option(metavar="P", help="The confidence that a call needs.")
    ] = CONFIDENCE,
    output: Output = "-",
    threads: Threads = None,
) -> None:
    """Find the taxon that each hairpin comes from.

    Writes TSV with one row for each record: id, taxon, rank, confidence, lineage, nearest, identity, note.
    --expect adds verdict, verdict_taxon and verdict_confidence, and a summary on standard error.
    """
    references = [hairpin for path in sources or () for hairpin in label_references(read_fasta(path), path)]
    with as_usage_error():
        scorer = origin_scorer(references, expect, confidence)
    summary = SampleSummary()
    with open_outputs({"table": output}, [file, *(sources or ())]) as files:
        for part in write_parts(score_records(read_fasta(file), scorer, threads), files["table"], "%.3f"):
            if expect:
                summary.add(part)
    if expect:
        print(summary, file=sys.stderr)
