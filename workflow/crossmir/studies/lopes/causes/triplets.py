"""Why the triplets (FS4) fall short of the paper: other readings of its negatives and of branched folds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.features.sets import TRIPLETS
from crossmir.features.triplets import triplet_frequencies
from crossmir.folding.mfe import fold
from crossmir.folding.structures import dot_brackets, parse_dot_brackets
from crossmir.sequences.encoding import ALPHABET, A, C, G, Packed, U, pack
from crossmir.sequences.fasta import Record
from crossmir.stats.intervals import mean_of
from crossmir.stats.metrics import accuracy
from crossmir.stats.scott_knott import scott_knott
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.lopes.causes.refitting import fewest_hairpins, refit_and_count
from crossmir.studies.lopes.classifiers import classifier_names, split_name
from crossmir.studies.lopes.data.hairpins import collect_negatives, hairpin_table
from crossmir.studies.lopes.data.species import Species
from crossmir.studies.lopes.data.splits import draw_samples
from crossmir.studies.lopes.extraction import sample_features

NEGATIVES = ("as in the study", "single loop", "any fold")
"""Readings of the paper's "fold-back structure"."""
COUNTED = ("all stem-loops", "longest stem-loop", "nothing if branched", "whole fold")
"""Where triplets are counted. The first is the study's."""
CONTROL_SET = "SELECT"
"""It agrees with the paper, so a reading of the negatives that moves it is not the paper's."""
VARIANT = ["negatives", "counted"]

_STEM_LOOP = re.compile(r"\([(.]*\)[).]*")
_PAIRINGS = 8


def _structures(packed: Packed) -> list[str]:
    return dot_brackets(fold(packed).partners, packed.starts)


def _is_branched(structures: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([len(_STEM_LOOP.findall(structure)) > 1 for structure in structures], bool)


def longest_stem_loop(structure: str) -> str:
    """Unpair all but the unbranched stem-loop with most pairs.

    >>> longest_stem_loop("((...).((.(...)))).")
    '.......((.(...)))..'
    """
    longest: list[tuple[int, int]] = []
    for arms in _STEM_LOOP.finditer(structure):
        opening, closing = ([k for k in range(*arms.span()) if structure[k] == bracket] for bracket in "()")
        longest = max(longest, list(zip(reversed(opening), closing, strict=False)), key=len)
    kept = {position for pair in longest for position in pair}
    return "".join(symbol if position in kept else "." for position, symbol in enumerate(structure))


def _whole_fold_triplets(codes: NDArray[np.uint8], paired: NDArray[np.bool_]) -> NDArray[np.float64]:
    counts = np.zeros((len(ALPHABET), _PAIRINGS))
    np.add.at(counts, (codes[1:-1], 4 * paired[:-2] + 2 * paired[1:-1] + paired[2:]), 1)
    known = counts[[A, G, C, U]].ravel()
    return known / known.sum()


def triplet_tables(packed: Packed, structures: Sequence[str]) -> dict[str, NDArray[np.float64]]:
    """Return the shares of ``TRIPLETS`` for each of ``COUNTED``."""
    partners = parse_dot_brackets(structures)
    with np.errstate(invalid="ignore"):  # a fold without pairs has no triplets
        pooled = triplet_frequencies(packed, partners)
        longest = triplet_frequencies(packed, parse_dot_brackets(map(longest_stem_loop, structures)))
    each = (np.split(values, packed.starts[1:-1]) for values in (packed.codes, partners >= 0))
    whole = np.array(list(map(_whole_fold_triplets, *each, strict=True)))
    unbranched = np.where(_is_branched(structures)[:, None], 0, pooled)
    return dict(zip(COUNTED, (pooled, longest, unbranched, whole), strict=True))


def hairpins_by_negatives(
    hairpins: pd.DataFrame,
    species: Species,
    cds: str,
    seed: int,
    redundancy: dict[str, Any],
    settings: dict[str, Any],
) -> dict[str, pd.DataFrame]:
    """Return the study's real hairpins with each of ``NEGATIVES``.

    Those of a single loop are the study's less the branched. Any fold is a new draw without ``fold_back``.
    """
    branched = _is_branched(_structures(pack(hairpins["sequence"])))
    real = [Record(row.id, "", row.sequence) for row in hairpins.itertuples() if row.real]
    loose = settings | {"filters": settings["filters"] | {"min_stem_loop_pairs": 0}}
    any_fold = hairpin_table(real, collect_negatives(species, cds, real, seed, redundancy, loose).records)
    return dict(zip(NEGATIVES, (hairpins, hairpins[hairpins["real"] | ~branched], any_fold), strict=True))


def refit_triplets(
    hairpins_of: Mapping[str, pd.DataFrame],
    species: str,
    splits: Mapping[str, int],
    seed: int,
) -> pd.DataFrame:
    """Return the counts of FS4 for each ``VARIANT``, and of the control set for each kind of negatives.

    A kind with too few pseudo hairpins for the splits has no rows.
    """
    samples_of = {
        negatives: draw_samples(hairpins, species, seed=seed, **splits)
        for negatives, hairpins in hairpins_of.items()
        if (~hairpins["real"]).sum() >= fewest_hairpins(splits)
    }
    # The kinds share most of their hairpins, which are measured once under their sequence as id.
    samples_of = {negatives: rows.assign(id=rows["sequence"]) for negatives, rows in samples_of.items()}
    controls = sample_features(pd.concat(samples_of.values()), 0, seed, [CONTROL_SET])
    counts = []
    for negatives, samples in samples_of.items():
        used = samples.drop_duplicates("id", ignore_index=True)
        packed = pack(used["sequence"])
        structures, pseudo = _structures(packed), ~used["real"].to_numpy()
        facts = {
            "negatives": negatives,
            "percent_branched": 100 * _is_branched(structures)[pseudo].mean(),
            "percent_of_real_length": 100 * packed.lengths[pseudo].mean() / packed.lengths[~pseudo].mean(),
        }
        for counted, shares in triplet_tables(packed, structures).items():
            table = pd.DataFrame(shares, columns=TRIPLETS).assign(id=used["id"])
            fitted = refit_and_count(samples, table, species, seed, classifier_names(("FS4",)))
            counts.append(fitted.assign(counted=counted, **facts))
        fitted = refit_and_count(samples, controls, species, seed, classifier_names((CONTROL_SET,)))
        counts.append(fitted.assign(counted=COUNTED[0], **facts))
    return pd.concat(counts, ignore_index=True)


def _top_cluster(accuracies: pd.Series, anova: pd.DataFrame, alpha: float) -> float:
    """Return Table 4's first column: the mean of the easiest species, clustered with the study's error."""
    blocks, residual = anova.iloc[0], anova.iloc[-1]
    clusters = scott_knott(accuracies, residual["mean_square"] / (blocks["df"] + 1), residual["df"], alpha)
    return accuracies[clusters == 1].mean()


def _judge(gains: pd.DataFrame, gap: float, alpha: float) -> Iterator[dict[str, Any]]:
    by_set = gains.assign(feature_set=[split_name(name)[0] for name in gains["classifier"]])
    for (negatives, counted, feature_set), rows in by_set.groupby([*VARIANT, "feature_set"], sort=False):
        if (negatives, counted) == (NEGATIVES[0], COUNTED[0]):
            continue
        gain = mean_of(rows.groupby("test_species")["gain"].mean(), alpha)
        test = f"{feature_set}'s gain in accuracy, over the three learners"
        judgement: Judgement = (
            judge(f"This reading leaves {CONTROL_SET} within 2 points", test, gain, above=-2, below=2)
            if feature_set == CONTROL_SET
            else judge(
                "This reading closes most of FS4's gap to the paper", test, gain, above=round(gap / 2, 1)
            )
        )
        yield {"negatives": negatives, "counted": counted, **judgement._asdict()}


def compare_triplets(
    counts: pd.DataFrame, anova: pd.DataFrame, paper: pd.DataFrame, alpha: float
) -> dict[str, pd.DataFrame]:
    """Return each variant's accuracies as ``variants``, and the ``claims``.

    ``anova`` is the study's ANOVA 1, and ``paper`` its Table 4 beside the published one. A gain is paired
    within species. The gap is that between the top clusters, over FS4's three learners.
    """
    key, paper = ["classifier", "test_species"], paper.set_index("classifier")
    measures = ["percent_branched", "percent_of_real_length", "accuracy"]
    means = counts.assign(accuracy=100 * accuracy(counts)).groupby([*VARIANT, *key], sort=False)
    gains = means[measures].mean().reset_index()
    before = gains[(gains["negatives"] == NEGATIVES[0]) & (gains["counted"] == COUNTED[0])]
    gains["gain"] = gains["accuracy"] - gains[key].merge(before, how="left", on=key)["accuracy"]
    variants = [
        {
            "negatives": negatives,
            "counted": counted,
            "classifier": classifier,
            "species_count": len(rows),
            **rows[measures].mean(),
            **dict(zip(("gain", "low", "high"), mean_of(rows["gain"], alpha), strict=True)),
            "top": _top_cluster(rows["accuracy"], anova, alpha),
            "paper_top": paper.at[classifier, "paper_top"],
        }
        for (negatives, counted, classifier), rows in gains.groupby([*VARIANT, "classifier"], sort=False)
    ]
    gap = -paper.loc[list(classifier_names(("FS4",))), "difference"].mean()
    return {"variants": pd.DataFrame(variants), "claims": pd.DataFrame(_judge(gains, gap, alpha))}
