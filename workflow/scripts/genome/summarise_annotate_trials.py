"""Put the scores of annotate beside those of its peers."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.studies.genome.scoring import count_calls, read_loci
from crossmir.studies.jobs import start_job
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
ours = read_tables(files.scores)
peers = [
    {"genome": genome, "tool": tool, **count_calls(read_loci([calls]), read_loci(known))}
    for (genome, tool), calls, *known in zip(
        snakemake.params.peers, files.peers, files.genes, files.entries, strict=True
    )
    if genome in set(ours["genome"])
]
write_table(
    pd.concat([ours, pd.DataFrame(peers)], ignore_index=True).convert_dtypes(), snakemake.output.table
)
