"""Test Table 1's taxa against each other with ever more hairpins to train on."""

from functools import cache
from typing import TYPE_CHECKING

import pandas as pd

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.learning_curve import learning_curves
from crossmir.studies.yousef.members import hairpins_of, mark_members
from crossmir.studies.yousef.taxa import Side
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params = snakemake.params


@cache
def members(side: Side, pool: str) -> pd.DataFrame:
    """Mark a taxon's hairpins here, so that the curve need not wait for motifs."""
    return mark_members(hairpins_of(side, read_table(pool)), params.identity, params.settings["seed"])


pairs = (
    {side.name: members(side, pool) for side in pair}
    for pair, pool in zip(params.comparisons, snakemake.input.pools, strict=True)
)
write_table(learning_curves(pairs, **params.settings), snakemake.output.table)
