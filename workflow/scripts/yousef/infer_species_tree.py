"""Build the tree that pairwise accuracy implies, and score it against the taxonomy."""

from typing import TYPE_CHECKING

from Bio import Phylo

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.design import STRICT
from crossmir.studies.yousef.trees import accuracy_matrix, agreement, implied_tree, taxonomy_tree
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
pairs, output = read_table(snakemake.input.pairs), snakemake.output
matrix = accuracy_matrix(pairs, STRICT)
write_table(matrix.reset_index(), output.matrix)
write_table(agreement(pairs, snakemake.params.seed), output.agreement)
Phylo.write([implied_tree(matrix)], output.implied, "newick")
Phylo.write([taxonomy_tree(list(matrix))], output.taxonomy, "newick")
