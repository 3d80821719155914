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
    """Return the shares of hairpins that are placed rightly and wrongly, and the errors at equal depth.

    ``forest_errors`` and ``neighbour_errors`` count the baselines' answers cut to the depth of each call. The
    ``free`` ones pick their own depths, to the same total. Intervals are 95 %, from resampling species.
    """
    calls = calls.assign(right=(calls["depth"] > 0) & ~calls["wrong"])
    rows = []
    for (ends, threshold, subset), group in _in_subsets(calls).groupby(["ends", "threshold", "subset"]):
        row = {"ends": ends, "threshold": threshold, "subset": subset}
        row |= {"species": group["species"].nunique(), "hairpins": len(group)}
        for outcome in "right", "wrong":
            counts = group.groupby("species")[outcome].agg(["sum", "size"])
            share = pooled_share_of(
                counts["sum"], counts["size"], _ALPHA, generator(seed, "origin intervals")
            )
            row |= {outcome: share.estimate, f"{outcome}_low": share.low, f"{outcome}_high": share.high}
            row[f"{outcome}_by_species"] = np.mean(counts["sum"] / counts["size"])
        row |= {
            "wrong_kingdom": group["wrong_kingdom"].mean(),
            "right_to_phylum": (group["right"] & group["to_phylum"]).mean(),
            "mean_depth": group["depth"].mean(),
            "mean_confidence": group["confidence"].mean(),
            "errors": group["wrong"].sum(),
        }
        for name in "forest", "neighbour", "free_forest", "free_neighbour":
            row[f"{name}_errors"] = group[f"{name}_wrong"].astype(float).sum(min_count=1)
        rows.append(row)
    return pd.DataFrame(rows)


def summarise_ranks(forced: pd.DataFrame) -> pd.DataFrame:
    """Return each method's error rate when all must name a taxon of the same rank."""
    methods = "model", "forest", "neighbour", "ranked_neighbour"
    groups = _in_subsets(forced).groupby(["subset", "rank"], sort=False, as_index=False)
    return groups.agg(hairpins=("id", "size"), **{f"{method}_error": (method, "mean") for method in methods})


def summarise_decoys(decoys: pd.DataFrame) -> pd.DataFrame:
    """Return the share of each kind of non-precursor that gets a taxon, for each genome apart."""
    groups = decoys.groupby(["kind", "species"], as_index=False)
    return groups.agg(sequences=("placed", "size"), placed=("placed", "mean"))


def summarise_contamination(trials: Sequence[pd.DataFrame], seed: int) -> pd.DataFrame:
    """Return flags and alarms in clean samples of 100 sequences or more, and in mixtures.

    A clean sample is all that the trials hold of one kind and species. A mixture is a mammal's hairpins, of
    which 5 % are plant hairpins held out in the same trial.
    """
    samples, pooled = [], pd.concat(trials)
    clean = pooled[pooled["case"] != "plant as mammal"]
    for (kind, case, _), own in clean.groupby(["kind", "case", "species"])["verdict"]:
        if len(own) >= _SMALLEST_SAMPLE:
            samples.append(_sample(f"{kind}, {case}", own.to_numpy(), np.array([])))
    for verdicts in trials:
        plants = verdicts["verdict"][verdicts["case"] == "plant as mammal"].to_numpy()
        for species, own in verdicts[verdicts["case"] == "mammal"].groupby("species")["verdict"]:
            if len(own) >= _SMALLEST_SAMPLE:
                rng = generator(seed, "origin mixtures", species)
                count = round(len(own) * _CONTAMINATION / (1 - _CONTAMINATION))
                samples += [
                    _sample("mammal with 5 % plant", own.to_numpy(), rng.choice(plants, count, replace=False))
                    for _ in range(_MIXTURES)
                ]
    return pd.DataFrame(samples).groupby("sample", as_index=False).sum()


def _sample(name: str, own: np.ndarray, added: np.ndarray) -> dict[str, object]:
    both = np.concatenate([own, added])
    flagged, unknown = np.sum(both == CONTAMINANT), np.sum(both == UNKNOWN)
    return {
        "sample": name,
        "samples": 1,
        "alarms": int(is_contaminated(flagged, len(both) - unknown, unknown)),
        "own_sequences": len(own),
        "own_flagged": np.sum(own == CONTAMINANT),
        "own_doubtful": np.sum(own == DOUBTFUL),
        "added_hairpins": len(added),
        "added_flagged": np.sum(added == CONTAMINANT),
        "added_doubtful": np.sum(added == DOUBTFUL),
    }


def _in_subsets(table: pd.DataFrame) -> pd.DataFrame:
    """Repeat each row for the whole, for its kind of family and for its kind of organism."""
    return pd.concat(table.assign(subset=subset) for subset in ("all", table["families"], table["organisms"]))
