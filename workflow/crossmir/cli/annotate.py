"""``crossmir annotate``."""

from typing import Annotated

import typer

from crossmir.cli.options import Genome, Model, ReferenceSources, Report, Species, Threads, Without
from crossmir.defaults import GENE_PROBABILITY
lazy from crossmir.cli.output import is_stream, open_outputs, progress, say
lazy from crossmir.models.genome.gene_files import WRITERS, files_beside
lazy from crossmir.models.genome.gene_set import Settings, build_gene_set


def annotate(
    genome: Genome,
    species: Species = None,
    reads: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help="A small-RNA library: FASTQ or FASTA, raw, trimmed or collapsed. Repeat it for each.",
        ),
    ] = None,
    adapter: Annotated[
        str | None, typer.Option(metavar="BASES", help="The 3' adapter, if it is not found in the reads.")
    ] = None,
    code: Annotated[
        str | None,
        typer.Option(
            "--code",
            metavar="CODE",
            help="What names start with, as in dme-mir-8. By default from --species.",
        ),
    ] = None,
    sources: ReferenceSources = None,
    without: Without = None,
    min_probability: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Leave out less probable genes.")
    ] = GENE_PROBABILITY,
    model: Model = None,
    report: Report = None,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="NAME.gff3",
            show_default=False,
            help="Write the GFF3 here, not to standard output, and the other files beside it.",
        ),
    ] = "-",
    threads: Threads = None,
) -> None:
    """Annotate a genome's miRNA genes, from homology and reads.

    Writes GFF3 of precursors and matures, sorted by position, and a summary to standard error. Beside
    NAME.gff3 go NAME.hairpin.fa, NAME.mature.fa, NAME.genes.tsv, NAME.families.tsv and the page NAME.html.
    """
    settings = Settings(
        genome, reads or (), adapter, species, code, sources or (), without or (), model, min_probability
    )
    paths = {"gff3": output} | ({} if is_stream(output) else files_beside(output))
    paths |= {"report": report} if report else {}
    with open_outputs(paths, [genome, model, *(reads or ()), *(sources or ())]) as files:
        with progress() as show:
            found = build_gene_set(settings, threads, show, say)
        for name, file in files.items():
            WRITERS[name](found, file)
    if written := [path for path in paths.values() if not is_stream(path)]:
        say(f"Wrote {', '.join(written)}.")
