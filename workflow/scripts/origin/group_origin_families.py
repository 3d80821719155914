"""Number the families of miRBase's hairpins."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.families import assign_families
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
ids, _, sequences = zip(*read_fasta(snakemake.input.hairpins), strict=True)
write_table(pd.DataFrame({"id": ids, "family": assign_families(ids, sequences)}), snakemake.output.families)
