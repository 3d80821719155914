"""Draw accuracy by the kinship of training and test species."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.figures.transfer import draw_kinship
from crossmir.studies.report.style import save_figure
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = {name: read_table(path) for name, path in snakemake.input.items()}
save_figure(draw_kinship(**tables), snakemake.output)
