"""Measure piles of reads on a stand-in for a species' genome."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.reference import load_reference
from crossmir.datasets.taxonomy import species_code
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.search import genome_judge
from crossmir.reads.libraries import load_libraries
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.genes import DOUBTFUL, read_windows
from crossmir.studies.genome.examples import absent_from, collect_piles, stand_in_genome
from crossmir.studies.genome.scoring import read_loci
from crossmir.studies.genome.trials import ORGANISMS
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, name = snakemake.input, snakemake.wildcards.organism
organism, tested = ORGANISMS[name], set(read_loci([files.entries])["name"])
hairpins = (record for path in files.windows for record in read_fasta(path))
windows = read_windows(
    one for one in hairpins if species_code(one.id) == organism.code and one.id not in tested
)
dna = [piece for piece in read_fasta(files.plant_dna) if name == "arabidopsis" and piece.id != "Chr1"]
rnas = [rna for path in files.other_rnas for rna in read_fasta(path) if "SHARES_24MER" not in rna.description]
curated = read_table(files.curated)
curated = curated[(curated["species"] == organism.code) & (curated["role"] != DOUBTFUL)]
genes = [window[start:end] for window, start, end in curated[["window", "start", "end"]].to_numpy()]
ground = stand_in_genome(windows.values(), dna, absent_from(files.genome, rnas), genes, snakemake.params.seed)
judge = genome_judge(load_detector(files.model), load_reference(["none"], species=organism.name))
trials = {name: files.libraries} | ({"human, shallow": [files.shallow_library]} if name == "human" else {})
piles = [
    collect_piles(ground, load_libraries(paths), judge).assign(trial=trial) for trial, paths in trials.items()
]
write_table(pd.concat(piles, ignore_index=True), snakemake.output.piles)
