"""The model card's tables, from the rows of one or more trials."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmir.models.origin.expectation import CONTAMINANT, DOUBTFUL, UNKNOWN, is_contaminated
from crossmir.seeds import generator
from crossmir.stats.intervals import pooled_share_of

_ALPHA = 0.05
_CONTAMINATION = 0.05
_MIXTURES = 20  # for each mammal
_SMALLEST_SAMPLE = 100


def summarise_calls(calls: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Return how many hairpins are called, how deep and how rightly, and the errors at equal depth.

    ``forest_errors`` and ``neighbour_errors`` count the baselines' answers cut to the depth of each call.
    ``free_forest_errors`` lets the forest pick its own depths, to the same total. Intervals are 95 %,
    from resampling species.
    """
    rows = []
    for (ends, threshold, subset), group in _in_subsets(calls).groupby(["ends", "threshold", "subset"]):
        called = group[group["depth"] > 0]
        species = called.groupby("species")["wrong"].agg(["sum", "size"])
        wrong = pooled_share_of(species["sum"], species["size"], _ALPHA, generator(seed, "origin intervals"))
        baselines = ("forest", "neighbour", "free_forest")
        rows.append(
            {
                "ends": ends,
                "threshold": threshold,
                "subset": subset,
                "species": group["species"].nunique(),
                "hairpins": len(group),
                "called": len(called) / len(group),
                "to_kingdom": group["kingdom"].mean(),
                "to_phylum": group["phylum"].mean(),
                "mean_depth": group["depth"].mean(),
                "mean_confidence": called["confidence"].mean(),
                "right": 1 - wrong.estimate,
                "right_low": 1 - wrong.high,
                "right_high": 1 - wrong.low,
                "right_by_species": 1 - np.mean(species["sum"] / species["size"]),
                "errors": group["wrong"].sum(),
                **{
                    f"{name}_errors": group[f"{name}_wrong"].astype(float).sum(min_count=1)
                    for name in baselines
                },
            }
        )
    return pd.DataFrame(rows)


def summarise_ranks(forced: pd.DataFrame) -> pd.DataFrame:
    """Return each method's error rate when all must name a taxon of the same rank."""
    rates = {f"{method}_error": (method, "mean") for method in ("model", "forest", "neighbour")}
    groups = _in_subsets(forced).groupby(["subset", "rank"], sort=False, as_index=False)
    return groups.agg(hairpins=("id", "size"), **rates)


def summarise_decoys(decoys: pd.DataFrame) -> pd.DataFrame:
    """Return the share of each kind of decoy that gets a taxon."""
    return decoys.groupby("kind", as_index=False).agg(sequences=("placed", "size"), placed=("placed", "mean"))


def summarise_contamination(trials: Sequence[pd.DataFrame], seed: int) -> pd.DataFrame:
    """Return flags and alarms in the clean sets of species with 100 hairpins or more, and in mixtures.

    A mixture is a mammal's set, of which 5 % are plant hairpins held out in the same trial.
    """
    samples = []
    for verdicts in trials:
        is_plant = verdicts["case"] == "plant as mammal"
        plants = verdicts["verdict"][is_plant].to_numpy()
        for (case, species), own in verdicts[~is_plant].groupby(["case", "species"])["verdict"]:
            if len(own) < _SMALLEST_SAMPLE:
                continue
            samples.append(_sample(f"clean, {case}", own.to_numpy(), plants[:0]))
            if case == "mammal":
                rng = generator(seed, "origin mixtures", species)
                count = round(len(own) * _CONTAMINATION / (1 - _CONTAMINATION))
                samples += [
                    _sample("mammal with 5 % plant", own.to_numpy(), rng.choice(plants, count, replace=False))
                    for _ in range(_MIXTURES)
                ]
    return pd.DataFrame(samples).groupby("sample", as_index=False).sum()


def _sample(name: str, own: np.ndarray, added: np.ndarray) -> dict[str, object]:
    both = np.concatenate([own, added])
    return {
        "sample": name,
        "samples": 1,
        "alarms": int(is_contaminated(np.sum(both == CONTAMINANT), np.sum(both != UNKNOWN))),
        "own_hairpins": len(own),
        "own_flagged": np.sum(own == CONTAMINANT),
        "own_doubtful": np.sum(own == DOUBTFUL),
        "added_hairpins": len(added),
        "added_flagged": np.sum(added == CONTAMINANT),
        "added_doubtful": np.sum(added == DOUBTFUL),
    }


def _in_subsets(table: pd.DataFrame) -> pd.DataFrame:
    """Repeat each row for the whole, for its kind of family and for its kind of organism."""
    return pd.concat(table.assign(subset=subset) for subset in ("all", table["families"], table["organisms"]))
