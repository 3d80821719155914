"""``crossmir scan``."""

from typing import Annotated, Literal

import typer

from crossmir.cli.options import (
    Genome,
    Model,
    Output,
    ReferenceSources,
    Report,
    Species,
    Threads,
    Without,
    as_usage_error,
)
from crossmir.defaults import GENOME_PRIOR, MIN_PROBABILITY
lazy from crossmir.cli.output import open_outputs, progress, say
lazy from crossmir.datasets.reference import load_reference
lazy from crossmir.models.detector.model import load_detector
lazy from crossmir.models.genome.loci import rank_loci
lazy from crossmir.models.genome.outputs import WRITERS, describe_scan
lazy from crossmir.models.genome.search import genome_judge, search_genome
lazy from crossmir.provenance import judge_settings
lazy from crossmir.stats.odds import read_odds


def scan(
    genome: Genome,
    kingdom: Annotated[
        Literal["animal", "plant"] | None,
        typer.Option(help="By default that of --species, or else animal, which suits viruses too."),
    ] = None,
    min_probability: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Leave out less probable loci.")
    ] = MIN_PROBABILITY,
    prior: Annotated[
        str, typer.Option(metavar="ODDS", help="Precursors to other stem-loops.")
    ] = GENOME_PRIOR,
    species: Species = None,
    sources: ReferenceSources = None,
    without: Without = None,
    model: Model = None,
    bed: Annotated[str | None, typer.Option(metavar="FILE", help="Also write the loci as BED.")] = None,
    fasta: Annotated[str | None, typer.Option(metavar="FILE", help="Also write their sequences.")] = None,
    report: Report = None,
    output: Output = "-",
    threads: Threads = None,
) -> None:
    """Find pre-miRNAs in a genome.

    Writes GFF3, the most probable locus first, with the probability as the score, and a summary to
    standard error. To list only the genes that can be trusted, use 'crossmir annotate'.
    """
    with as_usage_error():
        read_odds(prior)
    reference = load_reference(sources or (), without=without or (), species=species)
    judge = genome_judge(load_detector(model), reference, kingdom)
    with open_outputs(
        {"gff3": output, "bed": bed, "fasta": fasta, "report": report}, [genome, model, *(sources or ())]
    ) as files:
        with progress() as show:
            hits = search_genome(genome, judge, threads, show=show)
            loci = rank_loci(hits, judge, prior, min_probability)
            settings = judge_settings(model, sources or (), without or (), species)
            found = describe_scan(
                loci, genome, judge, settings | {"prior": prior, "min_probability": min_probability}
            )
        for name, file in files.items():
            WRITERS[name](found, file)
    say("\n".join(found.summary))
