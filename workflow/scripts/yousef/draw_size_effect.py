"""Draw accuracy against the number of hairpins."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.report.style import save_figure
from crossmir.studies.yousef.figures.paper import draw_size_effect
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
save_figure(draw_size_effect(read_table(snakemake.input.measures)), snakemake.output)
