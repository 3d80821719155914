"""Whether accuracy follows the time since the training and test species diverged: Figure S1."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import pandas as pd
from Bio import Phylo
from Bio.Phylo.BaseTree import Clade

from crossmir.paths import project_file
from crossmir.stats.intervals import Evidence, correlation_of, mean_of
from crossmir.stats.metrics import accuracy
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_SETS, classifier_names

ANIMAL_TREE = project_file("resources", "animal_tree.nwk")
SVMS = classifier_names(PAPER_SETS, ("SVM",))
STRONG = 0.5
"""The correlation that Cohen (1988) calls large."""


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
    names = ["train_species", "test_species", "train_side", "test_side"]
    columns = dict.fromkeys(names, "str") | {"million_years": "float"}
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
    others, rows = pairs[pairs["train_species"] != pairs["test_species"]], []
    names = ["classifier", "test_species", "test_side"]
    for key, own in others.groupby(names):
        near = own["train_side"] == own["test_side"]
        correlation = correlation_of(-own["million_years"], own["accuracy"], alpha).estimate
        rows.append((*key, correlation, own["accuracy"][near].mean() - own["accuracy"][~near].mean()))
    columns = dict.fromkeys(names, "str") | {"correlation": "float", "gain": "float"}
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)


def _effects(by_test_species: pd.DataFrame, tree: Clade, alpha: float) -> dict[str, Evidence]:
    """Return the mean correlation, and each side's gain from training on that side.

    One gain for both would be positive whenever the larger side trains better for everyone.
    """
    means = by_test_species.groupby(["test_species", "test_side"])[["correlation", "gain"]].mean()
    sides = means.index.get_level_values("test_side")
    return {"correlation": mean_of(means["correlation"], alpha)} | {
        f"gain_{side.name}": mean_of(means["gain"][sides == side.name], alpha) for side in tree
    }


def relate_to_distance(
    counts: pd.DataFrame, tree: Clade, featured: Sequence[str], alpha: float
) -> dict[str, pd.DataFrame]:
    """Return the featured classifiers' ``pairs``, and the effects of kinship ``by_classifier``.

    ``correlation`` is that of accuracy with recency of divergence. A gain is what training on the test
    species' side of the root adds, in points. All are means over test species, with intervals.
    """
    pairs = accuracy_by_distance(counts, tree, ALL_CLASSIFIERS)
    by_test_species, rows = _by_test_species(pairs, alpha), []
    for classifier in ALL_CLASSIFIERS:
        own, row = by_test_species[by_test_species["classifier"] == classifier], {}
        for name, evidence in _effects(own, tree, alpha).items():
            row[name], row[f"{name}_low"], row[f"{name}_high"] = evidence
        rows.append({"classifier": classifier, **row})
    shown = pd.concat(pairs[pairs["classifier"] == classifier] for classifier in featured)
    return {"pairs": shown, "by_classifier": pd.DataFrame(rows)}


def judge_distance(counts: pd.DataFrame, tree: Clade, alpha: float) -> Iterator[Judgement]:
    """Judge what the paper reads from Figure S1. It does not say which SVM it shows, so all eight count."""
    effects = _effects(_by_test_species(accuracy_by_distance(counts, tree, SVMS), alpha), tree, alpha)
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
