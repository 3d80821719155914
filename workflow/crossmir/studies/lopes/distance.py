"""Whether accuracy follows the time since the training and test species diverged: Figure S1."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pandas as pd
from Bio import Phylo
from Bio.Phylo.BaseTree import Clade

from crossmir.paths import project_file
from crossmir.stats.intervals import correlation_of, mean_of
from crossmir.stats.metrics import accuracy
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_SETS, classifier_names

ANIMAL_TREE = project_file("resources", "animal_tree.nwk")
SVMS = classifier_names(PAPER_SETS, ("SVM",))
STRONG = 0.5
"""The correlation that Cohen (1988) calls large."""


def read_tree(path: str | Path) -> Clade:
    """Read a tree of species codes whose branch lengths are millions of years."""
    return Phylo.read(path, "newick").root


def divergence_times(tree: Clade, codes: Collection[str]) -> pd.DataFrame:
    """Return ``million_years`` and ``same_side`` of the root for all pairs of codes, in the tree's order."""
    leaves = [leaf for leaf in tree.get_terminals() if leaf.name in codes]
    side = {leaf: tree.get_path(leaf)[0] for leaf in leaves}
    pairs = [
        (first.name, second.name, round(tree.distance(first, second) / 2, 6), side[first] is side[second])
        for first in leaves
        for second in leaves
    ]
    columns = {"train_species": "str", "test_species": "str", "million_years": float, "same_side": bool}
    return pd.DataFrame(pairs, columns=list(columns)).astype(columns)


def accuracy_by_distance(counts: pd.DataFrame, tree: Clade, classifiers: Sequence[str]) -> pd.DataFrame:
    """Return each classifier's mean ``accuracy``, in per cent, for the pairs of :func:`divergence_times`."""
    pair = ["train_species", "test_species"]
    chosen = counts[counts["classifier"].isin(classifiers)].astype(
        dict.fromkeys([*pair, "classifier"], "str")
    )
    means = chosen.assign(accuracy=100 * accuracy(chosen)).groupby([*pair, "classifier"])["accuracy"].mean()
    return divergence_times(tree, set(chosen["test_species"])).merge(means.reset_index(), on=pair)


def _by_test_species(pairs: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """Compare the other training species within each test species, which takes out how easy that one is."""
    others = pairs[pairs["train_species"] != pairs["test_species"]]
    rows = [
        (
            classifier,
            test_species,
            correlation_of(-own["million_years"], own["accuracy"], alpha).estimate,
            own["accuracy"][own["same_side"]].mean() - own["accuracy"][~own["same_side"]].mean(),
        )
        for (classifier, test_species), own in others.groupby(["classifier", "test_species"])
    ]
    columns = {"classifier": "str", "test_species": "str", "correlation": float, "same_side_gain": float}
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)


def relate_to_distance(
    counts: pd.DataFrame, tree: Clade, featured: Sequence[str], alpha: float
) -> dict[str, pd.DataFrame]:
    """Return the featured classifiers' ``pairs``, and two effects of kinship ``by_classifier``.

    ``correlation`` is that of accuracy with recency of divergence. ``same_side_gain`` is what training on the
    test species' side of the root adds, in points. Both are means over the test species, with intervals.
    """
    pairs = accuracy_by_distance(counts, tree, ALL_CLASSIFIERS)
    effects, rows = _by_test_species(pairs, alpha), []
    for classifier in ALL_CLASSIFIERS:
        own, row = effects[effects["classifier"] == classifier], {}
        for name in "correlation", "same_side_gain":
            row[name], row[f"{name}_low"], row[f"{name}_high"] = mean_of(own[name], alpha)
        rows.append({"classifier": classifier, **row})
    shown = pd.concat(pairs[pairs["classifier"] == classifier] for classifier in featured)
    return {"pairs": shown, "by_classifier": pd.DataFrame(rows)}


def judge_distance(counts: pd.DataFrame, tree: Clade, alpha: float) -> Iterator[Judgement]:
    """Judge what the paper reads from Figure S1. It does not say which SVM it shows, so all eight count."""
    effects = _by_test_species(accuracy_by_distance(counts, tree, SVMS), alpha)
    means = effects.groupby("test_species")
    yield judge(
        "SVMs transfer best within protostomes and within chordates",
        "the 8 SVMs' accuracy when trained on the same side of the animals' tree, less that on the other",
        mean_of(means["same_side_gain"].mean(), alpha),
        above=0,
    )
    yield judge(
        "SVM accuracy follows phylogenetic proximity only weakly",
        "an SVM's correlation of accuracy with recency of divergence, over the other training animals",
        mean_of(means["correlation"].mean(), alpha),
        above=-STRONG,
        below=STRONG,
    )
