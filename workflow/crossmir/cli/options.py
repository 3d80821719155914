"""The arguments that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from crossmir.errors import DataError

Input = Annotated[
    str, typer.Argument(metavar="FILE", help="FASTA, plain or compressed; - for standard input.")
]
Genome = Annotated[
    str, typer.Argument(metavar="GENOME", help="FASTA, plain or compressed; - for standard input.")
]
Output = Annotated[
    str,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        show_default=False,
        help="Write here, not to standard output; compressed if the name ends in .gz.",
    ),
]
Threads = Annotated[
    int | None, typer.Option("--threads", "-t", min=1, metavar="N", help="By default, all cores allowed.")
]
Model = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A detector from 'crossmir train', in place of the shipped one."),
]
ReferenceSources = Annotated[
    list[str] | None,
    typer.Option(
        "--reference",
        metavar="FILE",
        help="More known miRNAs: FASTA of precursors or matures, or a name such as mirbase22 or mirgenedb. "
        "Repeat it for each. 'none' drops the bundled miRBase 21.",
    ),
]
Without = Annotated[
    list[str] | None, typer.Option(metavar="TAXON", help="Leave a taxon out of the known miRNAs.")
]
Species = Annotated[
    str | None,
    typer.Option(metavar="TAXON", help="Your organism or its nearest clade, such as hsa or Diptera."),
]
Report = Annotated[
    str | None,
    typer.Option(metavar="FILE.html", help="Also write a page with a sortable table and drawings."),
]


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Report the library's refusal of an option's value as a mistake in the command line."""
    try:
        yield
    except DataError as error:
        raise typer.BadParameter(str(error)) from None
