"""Run and score annotate on one genome, with one kind of evidence."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.reference import load_reference
from crossmir.datasets.taxonomy import species_code
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.genome.scoring import (
    count_calls,
    count_exact_ends,
    genes_of_families,
    overlaps,
    read_loci,
)
from crossmir.studies.genome.trials import HOMOLOGY, ORGANISMS, READS, run_annotate
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, evidence = snakemake.input, snakemake.wildcards.evidence
organism = ORGANISMS[snakemake.wildcards.organism]
calls, seconds = run_annotate(organism, evidence, files.genome, files.model, files.libraries)
genes, entries = read_loci([files.genes]), read_loci([files.entries])
known = pd.concat([genes, entries])
scores = {"genome": snakemake.wildcards.organism, "tool": "crossmir", "evidence": evidence}
scores |= count_calls(calls, known) | {"processor_seconds": round(seconds, 1)}
if evidence == HOMOLOGY:
    sought = genes_of_families(genes, entries, load_reference(), load_reference(without=[organism.clade]))
    scores |= {"with_family": len(sought), "with_family_found": overlaps(sought, calls).any(axis=1).sum()}
calls["known"] = overlaps(calls, known).any(axis=1)
if evidence == READS:
    records = (one for path in (files.mirbase_matures, *files.mirgenedb_matures) for one in read_fasta(path))
    matures = {one.sequence for one in records if species_code(one.id.lower()) == organism.code}
    scores |= count_exact_ends(calls[calls["known"]], matures)
write_table(calls, snakemake.output.genes)
write_table(pd.DataFrame([scores]), snakemake.output.scores)
