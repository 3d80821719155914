"""What a known mature on a stem-loop adds to its odds.

A match can mislead in two ways. It may be chance, which its likeness and its place on the stem-loop tell.
Or the reference's entry may be no miRNA, which its conservation and its duplex tell.
"""

from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, find_matures, kingdom_of
from crossmir.datasets.reference.heads import HEAD, SEED
from crossmir.defaults import GENOME_PRIOR
from crossmir.models.detector.distant_arms import pair_distant_arms
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.reading import LENGTH_CLASSES, PLANT, Reading, Rows, find_footing
from crossmir.sequences.encoding import Packed, ranges
from crossmir.stats.odds import read_odds

SEQUENCE = (
    *("constant", "log_variants", "exact", "log_orders", "conserved_mismatches"),
    *("other_arm", "both_matures", "complexity", "plant"),
)
FOOTING = ("constant", "cut_chance", "paired", "plant", "plant_cut_chance")
TRUST = (
    *("constant", "structure", "cut_chance", "paired", "log_orders", "log_genera", "log_duplex_genera"),
    *("both_arms", "overhang_error", "log_copies", "complexity", "species_conserved"),
)
LEAST_STRUCTURE = -6
"""Below this log ratio, a worse shape says no more against a known gene, such as mir-451."""
ARMS = ("5p", "3p")
LOG_VARIANTS = np.log([comb(HEAD - (SEED.stop - SEED.start), count) * 3**count for count in range(5)])
"""By mismatches: how many words are that far from a mature, and so how often chance gives one."""

_MISMATCHES_BY_ORDERS = np.array([2, 2, 3, 4])  # a widely conserved mature is worth seeking further off
# A genome holds about as many target sites and dead copies of a mature as genes, so sequence alone can
# bring a stem-loop to even odds and no further.
_MOST_FROM_SEQUENCE = -np.log(read_odds(GENOME_PRIOR))
_MISMATCHES_IF_CURATED = 3
_MOST_OVERHANG_ERROR = 6
# No sample of DNA has chance matches this good to fit on. A stem-loop has some 100 places for each of some
# 20,000 distinct matures, and needs two exact ones.
_BOTH_EXACT_LIKENESS = -2 * np.log(100 * 20_000 / 4**20)
_FARTHEST_PARTNER = 1.8  # in longest stem-loops; the windows that annotate cuts around the two still meet
_REACH = 20, 8  # how far before a stem-loop's start, and before its end, a mature may start


class HomologyWeights(NamedTuple):
    """The weights of each list of measures, and the share of doubtful entries in each population."""

    sequence: NDArray[np.float64]
    footing: NDArray[np.float64]
    trust: NDArray[np.float64]
    doubtful_shares: NDArray[np.float64]


def _columns(reference: Reference) -> dict[str, NDArray]:
    """Return, as plain arrays, what is asked of the matures for every batch."""
    matures = reference.matures
    conserved = matures["orders"].to_numpy(np.int64)
    curated = matures["curated"].to_numpy(bool)
    allowed = _MISMATCHES_BY_ORDERS[np.minimum(conserved, len(_MISMATCHES_BY_ORDERS) - 1)]
    kingdoms, own = matures["kingdom"], kingdom_of(reference.lineage)
    return {
        "most_mismatches": np.maximum(allowed, _MISMATCHES_IF_CURATED * curated),
        "suits": np.column_stack([kingdoms != "plant", kingdoms.isin(("plant", ""))])
        & (kingdoms.isin((own, "")) | (not own)).to_numpy(bool)[:, None],
        "arm": pd.Index(ARMS).get_indexer(matures["arm"]),
        "family": matures.groupby(["kingdom", "family"]).ngroup().to_numpy(np.int64),
        "curated": curated,
        "log_orders": np.log(conserved),
        "log_genera": np.log(matures["genera"].to_numpy(float)),
        "log_duplex_genera": np.log1p(matures["duplex_genera"].to_numpy(float)),
        "both_arms": matures["both_arms"].to_numpy(float),
        "overhang_error": np.minimum(
            matures["overhang_error"].fillna(0).to_numpy(float), _MOST_OVERHANG_ERROR
        ),
        "log_copies": np.log1p(matures["family_copies"].to_numpy(float)) * (conserved <= 2),
        "complexity": matures["complexity"].to_numpy(float),
        "species_conserved": matures["species_conserved"].fillna(0).to_numpy(float),
    }


def find_matches(packed: Packed, reference: Reference, kingdoms: tuple[int, ...]) -> pd.DataFrame:
    """Return ``position``, ``mature``, ``mismatches``, ``known_arm`` and any distant ``partner``."""
    known = reference.derived(_columns)
    found = find_matures(packed, reference, int(_MISMATCHES_BY_ORDERS.max()))
    matures = found["mature"].to_numpy()
    near = found["mismatches"].to_numpy() <= known["most_mismatches"][matures]
    suited = known["suits"][matures][:, list(kingdoms)].any(axis=1)
    matches = found.assign(known_arm=known["arm"][matures])[near & suited].reset_index(drop=True)
    farthest = int(_FARTHEST_PARTNER * LENGTH_CLASSES[max(kingdoms)][-1])
    return pair_distant_arms(matches, known["family"][matches["mature"]], packed, reference, farthest)


def pair_up(starts: Rows, ends: Rows, positions: Rows) -> tuple[Rows, Rows]:
    """Return each stem-loop's number with that of each sorted position where a mature could start on it."""
    first = np.searchsorted(positions, starts - _REACH[0])
    counts = np.searchsorted(positions, ends - _REACH[1]) - first
    return np.repeat(np.arange(len(starts)), counts), ranges(first, counts)


def _with_partner(family_on_site: Rows, arms: Rows, eligible: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return which eligible matches have an eligible one of their family on their site's other arm."""
    return eligible & np.isin(2 * family_on_site + 1 - arms, (2 * family_on_site + arms)[eligible])


def measure_closeness(mismatches: Rows, log_orders: NDArray[np.float64]) -> dict[str, NDArray]:
    """Return those measures of ``SEQUENCE`` that depend on the mismatches."""
    return {
        "log_variants": LOG_VARIANTS[mismatches],
        "exact": mismatches == 0,
        "conserved_mismatches": mismatches * log_orders,
    }


def describe_matches(
    reading: Reading, sites: pd.DataFrame, matches: pd.DataFrame, reference: Reference
) -> pd.DataFrame:
    """Return each match that lies on a site, with ``site``, ``arm``, and all measures.

    ``sites`` has the ``stem_loop``, the ``kingdom`` that it is judged as, and its ``structure`` log ratio.
    """
    known, loops = reference.derived(_columns), reading.stem_loops
    rows, kingdoms = sites["stem_loop"].to_numpy(), sites["kingdom"].to_numpy()
    positions = matches["position"].to_numpy()
    site, match = pair_up(loops.starts[rows], loops.ends[rows], positions)
    footing = find_footing(reading, rows[site], kingdoms[site], positions[match])
    usable = (footing.arms != NOWHERE) & known["suits"][matches["mature"].to_numpy()[match], kingdoms[site]]
    site, match, arms = site[usable], match[usable], footing.arms[usable]
    table = {name: column.to_numpy()[match] for name, column in matches.items()}
    matures, mismatches = table["mature"], table["mismatches"]
    family_on_site = site * (known["family"].max(initial=0) + 1) + known["family"][matures]
    other_arm, plant = table["known_arm"] == 1 - arms, kingdoms[site] == PLANT
    cut_chances = footing.log_chances[usable]
    table |= {
        name: known[name][matures] for name in ("family", "curated", *SEQUENCE, *TRUST) if name in known
    }
    table |= {
        "site": site,
        "arm": arms,
        "constant": np.ones(len(site)),
        "structure": np.maximum(sites["structure"].to_numpy()[site], LEAST_STRUCTURE),
        **measure_closeness(mismatches, table["log_orders"]),
        "cut_chance": cut_chances,
        "plant_cut_chance": cut_chances * plant,
        "paired": footing.paired[usable],
        "other_arm": other_arm,
        "both_matures": _with_partner(family_on_site, arms, ~other_arm),
        "both_exact": _with_partner(family_on_site, arms, ~other_arm & (mismatches == 0))
        | (table["partner"] >= 0),
        "plant": plant,
    }
    return pd.DataFrame(table)


def weigh_matches(described: pd.DataFrame, weights: HomologyWeights, against: int) -> pd.DataFrame:
    """Add ``likeness``, the log ratio against chance, and the site's ``log_ratio`` and ``support``."""
    sequence, footing, trust = (
        sum(weight * described[name].to_numpy(float) for name, weight in zip(names, own, strict=True))
        for names, own in ((SEQUENCE, weights.sequence), (FOOTING, weights.footing), (TRUST, weights.trust))
    )
    likeness = np.minimum(sequence, _MOST_FROM_SEQUENCE) + footing
    against_doubtful = np.where(
        described["curated"], np.inf, trust - np.log(weights.doubtful_shares[against])
    )
    beyond_fit = np.where(described["both_exact"], _BOTH_EXACT_LIKENESS, -np.inf)
    against_chance = described["structure"].to_numpy() + np.maximum(likeness, beyond_fit)
    log_ratios = -np.logaddexp(-against_chance, -against_doubtful)
    # Where both strands are known, as with mir-24 and mir-3074, the more trusted entry must lead.
    support = np.maximum(described["structure"].to_numpy() + likeness, beyond_fit + log_ratios)
    return described.assign(likeness=likeness, log_ratio=log_ratios, support=support)
