"""Draw the share of information-theoretic features among the top ranked."""

from typing import TYPE_CHECKING

from crossmir.figures.origin import draw_it_share
from crossmir.figures.style import save_figure
from crossmir.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
save_figure(draw_it_share(read_table(snakemake.input.ranking)), snakemake.output)
