"""Draw a figure with the function that the rule names, from the rule's tables and options."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.report.style import save_figure
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
draw = resolve_name(snakemake.params.draw)
tables = {name: read_table(path) for name, path in snakemake.input.items()}
save_figure(draw(**tables, **snakemake.params.options), snakemake.output)
