"""The hairpins of a taxon that is the user's own FASTA file."""

import re
from itertools import islice

import pandas as pd

from crossmir.errors import DataError
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.lopes.data.hairpins import MAX_HAIRPIN_LENGTH
from crossmir.studies.yousef.folds import HAIRPIN_COLUMNS

MIN_HAIRPIN_LENGTH = 35
"""Bases; miRBase's shortest hairpin has 39, and its longest mature sequence 34."""

MAX_HAIRPINS = 50_000
"""Records in a file. The time to find their near-copies grows with the square of their number."""


def own_hairpins(name: str, path: str, folds: int) -> pd.DataFrame:
    """Return a file's hairpins with `name` as their species, or refuse it by that name."""
    try:
        return pd.DataFrame(sorted(_rows(name, path, folds)), columns=HAIRPIN_COLUMNS)
    except DataError as error:
        raise DataError(f"yousef.fasta.{name}: {error}") from None


def _rows(name: str, path: str, folds: int) -> list[tuple[str, str, str]]:
    rows = []
    for record in islice(read_fasta(path), MAX_HAIRPINS + 1):
        if not MIN_HAIRPIN_LENGTH <= len(record.sequence) <= MAX_HAIRPIN_LENGTH:
            raise DataError(
                f"{path}: {record.id[:80]!r} has {len(record.sequence):,} nt, and a hairpin has "
                f"{MIN_HAIRPIN_LENGTH} to {MAX_HAIRPIN_LENGTH:,}; give precursors only."
            )
        rows.append((record.id, name, record.sequence))
    if len(rows) > MAX_HAIRPINS:
        raise DataError(f"{path}: more than the limit of {MAX_HAIRPINS:,} hairpins; give a sample of them.")
    usable = len({sequence for *_, sequence in rows if re.fullmatch("[ACGU]+", sequence)})
    if usable < folds:
        raise DataError(
            f"{path}: {folds} folds need as many distinct hairpins without an ambiguous base, "
            f"and it has {usable}; give more."
        )
    return rows
