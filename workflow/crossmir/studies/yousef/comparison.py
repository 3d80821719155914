"""One taxon against another: every feature set, in every round of both protocols."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd

from crossmir.features.information import INFORMATION_NAMES, information_features
from crossmir.features.kmers import KMER_NAMES, kmer_frequencies
from crossmir.features.markov import MARKOV_NAMES, MarkovScorer
from crossmir.features.profiles import profile_scores
from crossmir.seeds import generator
from crossmir.sequences.encoding import pack
from crossmir.studies.yousef.design import FEATURE_SETS, INFORMATION, KMERS, MOTIFS, PROTOCOLS, motif_source
from crossmir.studies.yousef.motifs import TaxonData
from crossmir.studies.yousef.rounds import Round, count_calls, draw_rounds, join_classes
from crossmir.studies.yousef.selection import best_features, information_gain


class FoldFeatures:
    """All features of two joined classes, with the motifs that have not seen one fold."""

    def __init__(self, hairpins: pd.DataFrame, taxa: tuple[TaxonData, TaxonData], fold: int) -> None:
        packed = pack(hairpins["sequence"])
        motif_scores = [profile_scores(packed, taxon.motifs[fold]) for taxon in taxa]
        blocks: list[np.ndarray] = [kmer_frequencies(packed), information_features(packed), *motif_scores]
        self._fixed = np.hstack(blocks, dtype=np.float32)
        self._markov = MarkovScorer(packed)
        self._own_scores = [_mean_z_score(scores) for scores in motif_scores]
        motifs = [
            f"{taxon.name}/{motif_source(fold)}/{motif.name}"
            for taxon in taxa
            for motif in taxon.motifs[fold]
        ]
        named = [
            (KMERS, KMER_NAMES),
            (INFORMATION, INFORMATION_NAMES),
            (MOTIFS, motifs),
            (INFORMATION, MARKOV_NAMES),
        ]
        self.columns = pd.DataFrame(
            [(name, family) for family, names in named for name in names], columns=["feature", "family"]
        )
        self.sets = {
            name: np.flatnonzero(self.columns["family"].isin(families))
            for name, families in FEATURE_SETS.items()
        }

    def values(self, split: Round) -> list[np.ndarray]:
        """Return training and test values by class, hairpin and feature; chains count training rows only."""
        rows = np.hstack([split.train, split.test])
        markov = self._markov.scores(split.train[0], split.train[1], rows.ravel()).reshape(*rows.shape, -1)
        values = np.concatenate([self._fixed[rows], markov], axis=2, dtype=np.float32)
        return np.split(values, [split.train.shape[1]], axis=1)

    def motif_shift(self, split: Round) -> float:
        """Return how much better training rows match their own taxon's motifs than test rows do, in SDs."""
        classes = zip(self._own_scores, split.train, split.test, strict=True)
        return sum(scores[train].mean() - scores[test].mean() for scores, train, test in classes) / 2


def _mean_z_score(scores: np.ndarray) -> np.ndarray:
    """Return each row's mean over the columns in units of their SDs, or 0 if no column varies."""
    spread = scores.std(axis=0)
    varying = spread > 0
    return (scores[:, varying] / spread[varying]).sum(axis=1) / max(1, varying.sum())


def compare_taxa(
    positive: TaxonData, negative: TaxonData, settings: Mapping[str, int], seed: int
) -> dict[str, pd.DataFrame]:
    """Return ``counts``, a row per protocol, round and feature set, and ``gains``, each feature's mean gain.

    `settings` holds rounds, folds, trees and selected.
    """
    names = (positive.name, negative.name)
    counts, gains = [], []
    for protocol in PROTOCOLS:
        hairpins = join_classes(positive.hairpins, negative.hairpins, protocol)
        label = {"protocol": protocol, "positive": positive.name, "negative": negative.name}
        positives = int(hairpins["positive"].sum())
        sizes = {"positive_hairpins": positives, "negative_hairpins": len(hairpins) - positives}
        rounds = draw_rounds(hairpins, names, protocol, settings["rounds"], settings["folds"], seed)
        for fold, splits in groupby(sorted(rounds, key=attrgetter("fold")), attrgetter("fold")):
            features = FoldFeatures(hairpins, (positive, negative), fold)
            fold_gains = []
            for split in splits:
                train, test = features.values(split)
                fold_gains.append(information_gain(*train))
                results = _test_sets(features, split, train, test, fold_gains[-1], settings)
                counts += [label | sizes | result for result in results]
            gains.append(
                features.columns.assign(**label, gain=np.sum(fold_gains, axis=0), rounds=len(fold_gains))
            )
    keys = ["protocol", "positive", "negative", "feature", "family"]
    totals = pd.concat(gains).groupby(keys, sort=False).sum()
    return {
        "counts": pd.DataFrame(counts),
        "gains": (totals["gain"] / totals["rounds"]).rename("gain").reset_index(),
    }


def _test_sets(
    features: FoldFeatures,
    split: Round,
    train: np.ndarray,
    test: np.ndarray,
    gains: np.ndarray,
    settings: Mapping[str, int],
) -> Iterator[dict[str, Any]]:
    for name, columns in features.sets.items():
        kept = columns[best_features(gains[columns], settings["selected"], generator(split.seed, name))]
        yield {
            "feature_set": name,
            "round": split.number,
            "fold": split.fold,
            "train_size": train.shape[1],
            **count_calls(train[..., kept], test[..., kept], settings["trees"], split.seed),
            "motif_shift": features.motif_shift(split) if MOTIFS in FEATURE_SETS[name] else np.nan,
        }
