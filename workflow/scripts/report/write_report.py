"""Write a run's results, or one study's, as one HTML page."""

from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.report.page import render_page

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
page = Path(snakemake.output.page)
results = page.parent.parent if snakemake.wildcards.get("study") else page.parent
page.write_text(render_page(snakemake.params.entries, results, snakemake.params.settings), encoding="utf-8")
