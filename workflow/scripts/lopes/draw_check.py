"""Draw one of the experiments that put Lopes 2016 on trial."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.figures.checks import draw_check
from crossmir.studies.report.style import save_figure
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
table, species = read_table(snakemake.input.table), read_table(snakemake.input.species)
save_figure(
    draw_check(snakemake.wildcards.figure, table, species, snakemake.params.featured), snakemake.output
)
