"""Draw the accuracy of all pairs and its tree beside the taxonomy."""

from typing import TYPE_CHECKING

from Bio import Phylo

from crossmir.studies.jobs import start_job
from crossmir.studies.report.style import save_figure
from crossmir.studies.yousef.figures.pair_trees import draw_pair_trees
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
implied, taxonomy = (Phylo.read(path, "newick").root for path in (files.implied, files.taxonomy))
save_figure(draw_pair_trees(read_table(files.matrix).set_index("code"), implied, taxonomy), snakemake.output)
