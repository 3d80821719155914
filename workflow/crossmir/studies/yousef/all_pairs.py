"""Every species with enough hairpins against every other, on k-mers: the paper's stated future work."""

from itertools import combinations

import pandas as pd

from crossmir.errors import DataError
from crossmir.features.kmers import kmer_frequencies
from crossmir.sequences.encoding import pack
from crossmir.stats.metrics import accuracy
from crossmir.studies.yousef.design import PROTOCOLS, STRICT
from crossmir.studies.yousef.members import mark_members
from crossmir.studies.yousef.rounds import count_calls, draw_rounds, join_classes


def compare_all_pairs(
    pool: pd.DataFrame, identity: float, min_hairpins: int, rounds: int, folds: int, trees: int, seed: int
) -> pd.DataFrame:
    """Return the accuracy (%) of each pair under each protocol, with its SD between rounds.

    No pair trains on more than the smallest admissible species could, lest size pass for distance.
    """
    marked = {code: mark_members(rows, identity, seed) for code, rows in pool.groupby("species")}
    species = {code: rows for code, rows in marked.items() if rows[STRICT].sum() >= min_hairpins}
    if len(species) < 3:
        raise DataError(
            f"Only {len(species)} species have {min_hairpins} non-redundant hairpins, and a tree needs 3; "
            "lower yousef.all_pairs.min_hairpins or add to yousef.species."
        )
    limit = min_hairpins * (folds - 1) // folds
    results = []
    for first, second in combinations(species, 2):
        for protocol in PROTOCOLS:
            hairpins = join_classes(species[first], species[second], protocol)
            kmers = kmer_frequencies(pack(hairpins["sequence"]))
            results += [
                {"protocol": protocol, "first": first, "second": second}
                | count_calls(kmers[split.train[:, :limit]], kmers[split.test], trees, split.seed)
                for split in draw_rounds(hairpins, (first, second), protocol, rounds, folds, seed)
            ]
    counts = pd.DataFrame(results)
    grouped = counts.assign(accuracy=100 * accuracy(counts)).groupby(
        ["protocol", "first", "second"], sort=False
    )
    return grouped["accuracy"].agg(accuracy="mean", accuracy_sd="std").reset_index()
