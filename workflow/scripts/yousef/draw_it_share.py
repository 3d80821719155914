"""Draw the share of information-theoretic features among the top ranked."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.report.style import save_figure
from crossmir.studies.yousef.figures.paper import draw_it_share
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
save_figure(draw_it_share(read_table(snakemake.input.ranking)), snakemake.output)
