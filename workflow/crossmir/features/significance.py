"""Features that set a sequence against its dinucleotide shuffles, which all of them share."""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, Feature, shared
from crossmir.features.folds import ensembles, mfe, pairs
from crossmir.features.pairing import trees
from crossmir.sequences.shuffle import shuffle_dinucleotides

_NEED_STRUCTURES = frozenset({"zP", "zF"})


@shared
def _shuffled(batch: Batch) -> Batch:
    packed = shuffle_dinucleotides(batch.packed, batch.shuffles, batch.seed)
    return Batch(packed, traceback=bool(batch.names & _NEED_STRUCTURES))


def _on_shuffles(measure: Feature, batch: Batch) -> NDArray[np.float64]:
    """Return a row per sequence and a column per shuffle."""
    return measure(_shuffled(batch)).reshape(len(batch), batch.shuffles)


def _z_score(measure: Feature) -> Feature:
    """Return (value - mean) / sample SD, over the shuffles for which the measure is defined."""

    def z_score(batch: Batch) -> NDArray[np.float64]:
        null = np.ma.masked_invalid(_on_shuffles(measure, batch))
        scores = (measure(batch) - null.mean(axis=1)) / null.std(axis=1, ddof=1)
        # Rounding can leave equal values a tiny SD.
        return np.ma.masked_where(null.ptp(axis=1) == 0, scores).filled(np.nan)

    return z_score


def _randfold_p(batch: Batch) -> NDArray[np.float64]:
    """Return (1 + shuffles at least as stable) / (1 + shuffles), as randfold does (Bonnet et al. 2004)."""
    as_stable = _on_shuffles(mfe, batch) <= mfe(batch)[:, None]
    return (1 + as_stable.sum(axis=1)) / (1 + batch.shuffles)


FEATURES: dict[str, Feature] = {
    "zG": _z_score(mfe),
    "zP": _z_score(pairs),
    "zQ": _z_score(lambda batch: ensembles(batch).entropies),
    "zD": _z_score(lambda batch: ensembles(batch).diversities),
    "zF": _z_score(lambda batch: trees(batch).connectivities),
    "p": _randfold_p,
}
