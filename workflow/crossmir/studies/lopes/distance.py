"""Whether accuracy follows the time since the training and test species diverged: Figure S1."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pandas as pd
from Bio import Phylo
from Bio.Phylo.BaseTree import Clade

from crossmir.paths import project_file
from crossmir.stats.metrics import accuracy
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_SETS, classifier_names
from crossmir.studies.lopes.jackknife import jackknife

ANIMAL_TREE = project_file("resources", "animal_tree.nwk")
SVMS = classifier_names(PAPER_SETS, ("SVM",))
STRONG = 0.5
"""The correlation that Cohen (1988) calls large."""

_PAIR = ["train_species", "test_species", "train_side", "test_side", "million_years"]


def read_tree(path: str | Path) -> Clade:
    """Read a tree of species codes, in millions of years, whose two sides have names."""
    return Phylo.read(path, "newick").root


def divergence_times(tree: Clade, codes: Collection[str]) -> pd.DataFrame:
    """Return each pair's ``million_years`` and its two sides of the root, in the tree's order."""
    leaves = {leaf: side.name for side in tree for leaf in side.get_terminals() if leaf.name in codes}
    pairs = [
        (train.name, test.name, train_side, test_side, round(tree.distance(train, test) / 2, 6))
        for train, train_side in leaves.items()
        for test, test_side in leaves.items()
    ]
    return pd.DataFrame(pairs, columns=_PAIR).astype(dict.fromkeys(_PAIR, "str") | {"million_years": "float"})


def accuracy_by_distance(counts: pd.DataFrame, tree: Clade, classifiers: Sequence[str]) -> pd.DataFrame:
    """Return each classifier's mean ``accuracy``, in per cent, for the pairs of :func:`divergence_times`."""
    pair = ["train_species", "test_species"]
    chosen = counts[counts["classifier"].isin(classifiers)].astype(
        dict.fromkeys([*pair, "classifier"], "str")
    )
    means = chosen.assign(accuracy=100 * accuracy(chosen)).groupby([*pair, "classifier"])["accuracy"].mean()
    return divergence_times(tree, set(chosen["test_species"])).merge(means.reset_index(), on=pair)


def _effects(accuracies: pd.DataFrame, tree: Clade) -> pd.DataFrame:
    """Return each classifier's mean correlation, and each side's gain from training on that side.

    Training species are compared within each test species, which takes out how easy that one is. One gain
    for both sides would be positive whenever the larger side trains better for everyone.
    """
    pairs = accuracies.index.to_frame()
    near = pairs["train_side"] == pairs["test_side"]
    own, other = (accuracies[rows].groupby(["test_side", "test_species"]).mean() for rows in (near, ~near))
    gains = (own - other).groupby("test_side").mean().reindex([side.name for side in tree])
    correlation = _correlations(accuracies, -pairs["million_years"]).mean().rename("correlation")
    return pd.concat([correlation, gains.T.add_prefix("gain_")], axis="columns")


def _correlations(accuracies: pd.DataFrame, recency: pd.Series) -> pd.DataFrame:
    """Return Pearson's correlation for each classifier and each test species with three pairs or more."""
    # Rounded, so that equal values have no correlation.
    x, y = ((one - one.groupby("test_species").transform("mean")).round(9) for one in (recency, accuracies))
    xy, xx, yy = (one.groupby("test_species").sum(min_count=3) for one in (y.mul(x, axis=0), x**2, y**2))
    return xy / yy.mul(xx, axis=0) ** 0.5


def _on_other_species(pairs: pd.DataFrame, classifiers: Sequence[str]) -> pd.DataFrame:
    """Return the accuracies by pair of two species and by classifier."""
    others = pairs[pairs["train_species"] != pairs["test_species"]]
    table = others.pivot(index=_PAIR, columns="classifier", values="accuracy")
    return table.reindex(columns=classifiers).astype(float)


def relate_to_distance(
    counts: pd.DataFrame, tree: Clade, featured: Sequence[str], alpha: float
) -> dict[str, pd.DataFrame]:
    """Return the featured classifiers' ``pairs``, and the effects of kinship ``by_classifier``.

    ``correlation`` is that of accuracy with recency of divergence. A gain is what training on the test
    species' side of the root adds, in points. All are means over test species, with intervals.
    """
    pairs = accuracy_by_distance(counts, tree, ALL_CLASSIFIERS)
    accuracies = _on_other_species(pairs, ALL_CLASSIFIERS)
    effects, rows = jackknife(accuracies, lambda kept: _effects(kept, tree).stack(), alpha), []
    for classifier in ALL_CLASSIFIERS:
        row = {}
        for name, evidence in effects[classifier].items():
            row[name], row[f"{name}_low"], row[f"{name}_high"] = evidence
        rows.append({"classifier": classifier, **row})
    shown = pd.concat(pairs[pairs["classifier"] == classifier] for classifier in featured)
    return {"pairs": shown, "by_classifier": pd.DataFrame(rows)}


def judge_distance(counts: pd.DataFrame, tree: Clade, alpha: float) -> Iterator[Judgement]:
    """Judge what the paper reads from Figure S1. It does not say which SVM it shows, so all eight count."""
    accuracies = _on_other_species(accuracy_by_distance(counts, tree, SVMS), SVMS)
    effects = jackknife(accuracies, lambda kept: _effects(kept, tree).mean(), alpha)
    for side in tree:
        yield judge(
            f"SVMs for {side.name} train best on {side.name}",
            f"the 8 SVMs' accuracy when trained on other {side.name}, less that on the remaining animals",
            effects[f"gain_{side.name}"],
            above=0,
        )
    yield judge(
        "SVM accuracy follows phylogenetic proximity only weakly",
        "an SVM's correlation of accuracy with recency of divergence, over the other training animals",
        effects["correlation"],
        above=-STRONG,
        below=STRONG,
    )
