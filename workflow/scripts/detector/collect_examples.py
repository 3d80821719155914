"""Gather the detector's genes and backgrounds."""

from itertools import chain
from typing import TYPE_CHECKING

from crossmir.datasets.reference import load_reference
from crossmir.seeds import generator
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.backgrounds import collect_backgrounds, graft_donors
from crossmir.studies.detector.genes import collect_genes, graft_flanks, read_windows
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
mirgenedb, mirbase = (load_reference(["none", *paths]) for paths in (files.mirgenedb, files.mirbase))
windows = read_windows(chain(*map(read_fasta, files.windows)))
genes = collect_genes(mirgenedb, mirbase, windows)
backgrounds = collect_backgrounds(
    genes,
    mirbase,
    windows,
    genomes=dict(zip(params.genomes, files.genomes, strict=True)),
    cds=dict(zip(params.cds, map(read_fasta, files.cds), strict=True)),
    other_rnas=read_fasta(files.other_rnas),
    transposons=chain(*map(read_fasta, files.transposons)),
    seed=params.seed,
)
write_table(
    graft_flanks(genes, graft_donors(backgrounds), generator(params.seed, "grafts")), snakemake.output.genes
)
write_table(backgrounds, snakemake.output.backgrounds)
