"""Check the reference's families and guides on human and mouse."""

from typing import TYPE_CHECKING

from crossmir.datasets.reference import load_reference
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.family_check import check_families, check_guides, read_mifam
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
reference, (precursors, guides, _) = load_reference(), (list(read_fasta(path)) for path in files.mirgenedb)
write_table(
    check_families(reference, precursors, read_mifam(files.mifam), params.species), snakemake.output.families
)
write_table(check_guides(reference, precursors, guides, params.species), snakemake.output.guides)
