"""``crossmir predict``."""

from typing import Annotated

import typer
lazy import pandas as pd

from crossmir.cli.options import (
    Model,
    Output,
    ReferenceSources,
    Report,
    Species,
    Threads,
    Without,
    as_usage_error,
)
from crossmir.defaults import CANDIDATE_PRIOR
lazy from crossmir.cli.output import open_outputs
lazy from crossmir.cli.table import write_parts
lazy from crossmir.datasets.reference import load_reference
lazy from crossmir.models.detector.model import load_detector
lazy from crossmir.models.detector.prediction import MAX_LENGTH, predict_scorer
lazy from crossmir.scoring import score_records
lazy from crossmir.sequences.fasta import read_fasta
lazy from crossmir.sequences.region_formats import read_regions
lazy from crossmir.sequences.regions import cut_regions
lazy from crossmir.stats.odds import read_odds


def predict(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="FASTA, plain or compressed; - for standard input.")
    ] = None,
    regions: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Candidates as BED, GFF3 or a table, in place of FASTA."),
    ] = None,
    genome: Annotated[
        str | None, typer.Option(metavar="FILE", help="The FASTA that --regions refers to.")
    ] = None,
    prior: Annotated[
        str,
        typer.Option(metavar="ODDS", help="Real to false among your candidates, or the share of real ones."),
    ] = CANDIDATE_PRIOR,
    species: Species = None,
    sources: ReferenceSources = None,
    without: Without = None,
    model: Model = None,
    report: Report = None,
    output: Output = "-",
    threads: Threads = None,
) -> None:
    """Say whether each sequence holds a pre-miRNA, and where.

    Writes TSV with one row for each candidate: id, probability, call, the reason for a rejection, the main
    evidence, the nearest known hairpin, sequence, structure, the precursor and its matures, note.
    """
    source = file or regions
    if not source or (file and regions) or bool(regions) != bool(genome):
        raise typer.BadParameter("give either a FASTA file, or both --regions and --genome")

    with as_usage_error():
        read_odds(prior)
    reference = load_reference(sources or (), without=without or (), species=species)
    scorer = predict_scorer(load_detector(model), reference, prior)
    with open_outputs(
        {"table": output, "report": report}, [source, genome, model, *(sources or ())]
    ) as files:
        records = cut_regions(read_regions(source), genome, MAX_LENGTH) if genome else read_fasta(source)
        written = write_parts(score_records(records, scorer, threads), files["table"], "%.6g")
        kept = [part for part in written if report]
        if report:
            from crossmir.pages.candidates import write_candidate_report
            from crossmir.pages.mature_names import with_mature_names
            from crossmir.provenance import describe_file, file_name, judge_settings, provenance

            notes = [f"Probabilities are for a prior of {prior}; the call is at 0.5."]
            inputs = {"candidates": describe_file(source), "genome": genome and describe_file(genome)}
            settings = judge_settings(model, sources or (), without or (), species) | {"prior": prior}
            write_candidate_report(
                with_mature_names(pd.concat(kept), reference),
                files["report"],
                title=f"Candidates in {file_name(source)}",
                notes=notes,
                listed=("family", "evidence", "nearest", "identity", "length"),
                provenance=provenance("predict", inputs | settings),
            )
