"""Set our numbers beside the paper's and judge its claims."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.paper import beside_paper, judge_claims
from crossmir.studies.yousef.taxa import EXPERIMENTS
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, output = snakemake.input, snakemake.output
measures = {name: read_table(files[name]) for name in EXPERIMENTS}
ranking, curves = read_table(files.ranking), read_table(files.curves)
write_table(beside_paper(read_table(files.published), measures, ranking), output.numbers)
write_table(judge_claims(measures, ranking, curves, snakemake.params.alpha), output.claims)
