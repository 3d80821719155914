"""Judge the claims of Lopes 2016."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.claims import judge_claims
from crossmir.studies.lopes.distance import read_tree
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
importance, errors, species = map(read_table, (files.importance, files.errors, files.species))
tree = read_tree(files.tree)
claims = judge_claims(read_tables(files.counts), importance, errors, species, tree, snakemake.params.alpha)
write_table(claims, snakemake.output.claims)
