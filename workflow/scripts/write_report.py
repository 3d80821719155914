"""Write the run's results as one HTML page."""

from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.figures.contents import read_contents
from crossmir.figures.page import render_page
from crossmir.jobs import start_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
page = Path(snakemake.output.page)
page.write_text(render_page(read_contents(), page.parent, snakemake.params.settings), encoding="utf-8")
