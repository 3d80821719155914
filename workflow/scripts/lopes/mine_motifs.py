"""Mine FS5's motifs."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.motif_mining import mine_motifs
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
motifs = mine_motifs(
    hairpins=read_fasta(snakemake.input.hairpins),
    genes=chain.from_iterable(map(read_fasta, snakemake.input.genes)),
    studied=set(read_table(snakemake.input.species)["species"]),
    seed=snakemake.params.seed,
)
Path(snakemake.output.motifs).write_text("\n".join(motifs) + "\n", encoding="utf-8")
