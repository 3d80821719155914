"""The arguments that every command which reads sequences has."""

from typing import Annotated

import typer

Input = Annotated[
    str, typer.Argument(metavar="FILE", help="FASTA, plain or compressed; - for standard input.")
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
