"""Place the hairpins of one part of the species."""

from typing import TYPE_CHECKING

from crossmir.models.origin.model import load_origin
from crossmir.models.origin.references import label_mirbase
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.origin.parts import split_non_precursors, split_species
from crossmir.studies.origin.trial import run_trial
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
seed, part = snakemake.params.seed, snakemake.wildcards.part
fitted, held_out = split_species(label_mirbase(read_fasta(snakemake.input.hairpins)), part, seed)
_, non_precursors = split_non_precursors(read_table(snakemake.input.non_precursors), held_out, part, seed)
trial = run_trial(
    load_origin(snakemake.input.model),
    fitted,
    held_out,
    non_precursors,
    families=read_table(snakemake.input.families).set_index("id")["family"].to_dict(),
    genes=[record.sequence for path in snakemake.input.genes for record in read_fasta(path)],
    seed=seed,
)
for name, rows in trial._asdict().items():
    write_table(rows, snakemake.output[name])
