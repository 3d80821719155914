"""Fit the weights of reads, and compare ways to use them on piles that a fit did not see."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.defaults import GENOME_PRIOR
from crossmir.learners.cross_validation import deal_names
from crossmir.models.genome.read_weights import (
    MEASURES,
    TELLING_READS,
    ReadWeights,
    could_be_mature,
    could_make_gene,
    meets_plant_criteria,
    weigh_piles,
)
from crossmir.stats.log_ratios import fit_log_ratio
from crossmir.stats.odds import read_odds

_RIDGE = 1e-3
_FOLDS = 5
_BLOCK = 20_000  # neighbours stay in one fold


def fit_read_weights(piles: pd.DataFrame) -> ReadWeights:
    """Fit what reads add to ``structure``. A false pile ``stands_for`` as many in a whole genome."""
    prior, sized = read_odds(GENOME_PRIOR), piles[could_be_mature(piles)]
    shares = np.where(sized["real"], 1, prior * sized["stands_for"]) / sized["real"].sum()
    measures = fit_log_ratio(sized[list(MEASURES)], sized["real"], shares, prior, sized["structure"], _RIDGE)
    telling = piles[piles["reads"] >= TELLING_READS]
    unlike = pd.Series(weigh_piles(telling, ReadWeights(measures, np.array(-1.0))) < 0, telling.index)
    shares_unlike = (unlike.groupby(telling["real"]).sum() + 1) / (telling["real"].value_counts() + 2)
    return ReadWeights(measures, np.array(np.log(shares_unlike[True] / shares_unlike[False])))


def _held_out_log_ratios(piles: pd.DataFrame, seed: int) -> NDArray[np.float64]:
    folds = deal_names(
        piles["contig"] + ":" + (piles["start"] // _BLOCK).astype(str), _FOLDS, seed
    ).to_numpy()
    log_ratios = np.empty(len(piles))
    for fold in range(_FOLDS):
        log_ratios[folds == fold] = weigh_piles(piles[folds == fold], fit_read_weights(piles[folds != fold]))
    return log_ratios


def compare_designs(piles: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Return the genes and the false piles of each ``trial`` that each design calls, by cross-validation."""
    needed, added = -np.log(read_odds(GENOME_PRIOR)), _held_out_log_ratios(piles, seed)
    weighed = (added > 0) & (piles["structure"] + added >= needed)
    designs = {
        "every pile of a mature's size": could_be_mature(piles),
        "structure alone": could_be_mature(piles) & (piles["structure"] >= needed),
        "all plant criteria, no weights": meets_plant_criteria(piles),
        "weights alone": weighed,
        "weights, and in plants all criteria": weighed & (meets_plant_criteria(piles) | ~piles["plant"]),
        "weights, two molecules, and in plants a precise duplex (shipped)": weighed & could_make_gene(piles),
    }
    rows = [
        piles.assign(design=design, genes=called & piles["real"], false_piles=called & ~piles["real"])
        for design, called in designs.items()
    ]
    return (
        pd.concat(rows).groupby(["trial", "design"], sort=False)[["genes", "false_piles"]].sum().reset_index()
    )
