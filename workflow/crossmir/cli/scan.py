"""``crossmir scan``."""

from typing import Annotated, Literal

import typer

from crossmir.cli.options import Model, Output, Report, Threads, as_usage_error
from crossmir.defaults import (
    GENOME_PRIOR,
    KINGDOM,
    MIN_PROBABILITY,
)


def scan(
    genome: Annotated[
        str, typer.Argument(metavar="GENOME", help="FASTA, plain or compressed; - for standard input.")
    ],
    kingdom: Annotated[
        Literal["animal", "plant"],
        typer.Option(help="Stem-loops of up to 120 nt (also for viruses), or 250 nt."),
    ] = KINGDOM,
    min_probability: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Leave out less probable loci.")
    ] = MIN_PROBABILITY,
    prior: Annotated[
        str, typer.Option(metavar="ODDS", help="Precursors to other stem-loops.")
    ] = GENOME_PRIOR,
    model: Model = None,
    bed: Annotated[str | None, typer.Option(metavar="FILE", help="Also write the loci as BED.")] = None,
    fasta: Annotated[str | None, typer.Option(metavar="FILE", help="Also write their sequences.")] = None,
    report: Report = None,
    output: Output = "-",
    threads: Threads = None,
) -> None:
    """Find pre-miRNAs in a genome.

    Writes GFF3, the most probable locus first, with the probability as the score.
    """
    from crossmir.cli.output import open_outputs, progress
    from crossmir.models.detector.model import load_detector
    from crossmir.models.genome.loci import rank_loci
    from crossmir.models.genome.outputs import WRITERS
    from crossmir.models.genome.search import search_genome
    from crossmir.stats.odds import read_odds

    with as_usage_error():
        read_odds(prior)
    detector = load_detector(model)
    with open_outputs(
        {"gff3": output, "bed": bed, "fasta": fasta, "report": report}, [genome, model]
    ) as files:
        with progress() as show:
            hits = search_genome(genome, detector, kingdom, threads, show=show)
            loci = rank_loci(hits, detector, prior, min_probability)
        for name, file in files.items():
            WRITERS[name](loci, file)
