from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

from crossmir.paths import project_file
from crossmir.studies.yousef.design import FEATURE_SETS, PROTOCOLS, STRICT
from crossmir.studies.yousef.paper import beside_paper, judge_claims
from crossmir.studies.yousef.rankings import rank_features
from crossmir.studies.yousef.summaries import summarise_rounds, tabulate
from crossmir.studies.yousef.taxa import EXPERIMENTS, Comparison, Experiment, Side
from crossmir.studies.yousef.trees import accuracy_matrix, agreement, implied_tree, taxonomy_tree
from crossmir.tables import read_table

HOMINIDAE = Side("Hominidae", ("hsa", "ggo"))
# By growing distance, with the right calls out of 100 in each class.
OTHERS = {"Cercopithecidae": ("mml", 50), "Rodentia": ("mmu", 60), "Aves": ("gga", 70)}
OTHERS |= {
    "Pisces": ("dre", 80),
    "Hexapoda": ("dme", 90),
    "Viruses": ("ebv", 95),
    "other clades": ("ath", 20),
}
PAIRS = [Comparison(HOMINIDAE, Side(name, (code,))) for name, (code, _) in OTHERS.items()]


def counted(negative, right, protocol=STRICT, feature_set="kmers", fold=1):
    return {
        "protocol": protocol, "positive": "Hominidae", "negative": negative, "feature_set": feature_set,
        "positive_hairpins": 500, "negative_hairpins": 1000 - right, "train_size": 400, "fold": fold,
        "tp": right, "fn": 100 - right, "tn": right, "fp": 100 - right, "motif_shift": np.nan,
    }  # fmt: skip


@pytest.fixture(scope="module")
def tables():
    rows = [
        counted(name, right + 4 * (feature_set == "kmers+motifs"), protocol, feature_set)
        for (name, (_, right)), protocol, feature_set in product(OTHERS.items(), PROTOCOLS, FEATURE_SETS)
    ]
    return tabulate(Experiment(PAIRS[:-1], PAIRS[-1:]), pd.DataFrame(rows))


@pytest.fixture(scope="module")
def rankings():
    features = [("A", "kmers", 0.2), ("MI", "it", 0.1), ("MC+(4)", "it", 0.3), ("m", "motifs", 0.9)]
    rows = [
        (protocol, "Hominidae", name, *row) for protocol, name, row in product(PROTOCOLS, OTHERS, features)
    ]
    columns = ["protocol", "positive", "negative", "feature", "family", "gain"]
    return rank_features(pd.DataFrame(rows, columns=columns))


def test_spreads_between_rounds_and_between_folds():
    rows = [counted("Aves", right, fold=fold) for right, fold in [(60, 1), (80, 1), (80, 2), (100, 2)]]
    row = summarise_rounds(pd.DataFrame(rows)).iloc[0]
    assert row[["accuracy", "mcc", "folds"]].tolist() == pytest.approx([80, 0.6, 2])
    assert row["accuracy_sd"] == pytest.approx(np.std([60, 80, 80, 100], ddof=1))
    assert row["accuracy_fold_sd"] == pytest.approx(np.std([70, 90], ddof=1))


def test_the_mean_leaves_out_further_comparisons(tables):
    accuracy = tables["table"].set_index("negative")["strict kmers"]
    assert accuracy.index[-2:].tolist() == ["(mean)", "other clades"]
    assert accuracy["(mean)"] == pytest.approx(445 / 6)


def test_rankings(rankings):
    first = rankings["ranking"].head(3)
    assert first["feature"].tolist() == ["MC+(4)", "A", "MI"]
    assert first["it_share"].tolist() == pytest.approx([100, 50, 200 / 3])
    assert rankings["motif_ranking"]["feature"].head(2).tolist() == ["m", "A"]


def test_published_numbers_meet_ours(tables, rankings):
    published = read_table(project_file("resources", "published", "yousef_text.tsv"))
    table = beside_paper(published, dict.fromkeys(EXPERIMENTS, tables["measures"]), rankings["ranking"])
    ours = table.set_index("quantity")[STRICT]
    assert ours["Hominidae against Hexapoda"] == pytest.approx(91)
    assert ours["Hominidae against Pisces, k-mers + motifs"] == pytest.approx(84)
    assert ours["Range of Table 1, k-mers"] == pytest.approx(45)
    assert ours["IT features among the top 2, mean"] == 50
    assert np.isnan(ours["The genus Drosophila"])


def test_claims_follow_planted_effects(tables, rankings):
    curves = pd.DataFrame({"protocol": np.repeat(PROTOCOLS, 3), "needed": [90, 100, 110, 400, 500, 600]})
    claims = judge_claims(dict.fromkeys(EXPERIMENTS, tables["measures"]), rankings["ranking"], curves, 0.05)
    verdicts = claims[claims["protocol"] == STRICT].set_index("claim")["verdict"]
    assert verdicts["k-mers do as well as the set 'kmers+it'"] == "holds"
    assert verdicts["k-mers do as well as the set 'kmers+motifs'"] == "does not hold"
    assert verdicts["Accuracy grows with distance"] == "holds"
    assert verdicts["Accuracy grows with size"] == "does not hold"
    assert verdicts["Markov features rank first"] == "holds"
    size = claims[claims["claim"] == "About 100 hairpins are needed"]
    assert size["verdict"].tolist() == ["holds", "does not hold"]


def pairs_with_sisters(*sisters):
    return pd.DataFrame(
        {"protocol": protocol, "first": a, "second": b, "accuracy": 60 if {a, b} in sisters else 90}
        for protocol in PROTOCOLS
        for a, b in combinations(["dme", "dps", "hsa", "mmu"], 2)
    )


def test_tree_agreement_tells_the_true_tree_from_a_false_one():
    true = pairs_with_sisters({"dme", "dps"}, {"hsa", "mmu"})
    assert agreement(true, 1).loc[0, ["triplets", "agreement"]].tolist() == [4, 100]
    assert agreement(pairs_with_sisters({"dme", "hsa"}, {"dps", "mmu"}), 1).loc[0, "agreement"] == 0
    tree = implied_tree(accuracy_matrix(true, STRICT))
    assert (tree.distance("hsa", "mmu"), tree.distance("hsa", "dme")) == (20, 80)


def test_the_taxonomy_keeps_only_branching_nodes():
    tree = taxonomy_tree(["hsa", "ebv", "mmu", "ath"])
    assert [node.name for node in tree.get_nonterminals()] == [None, "Eukaryota", "Euarchontoglires"]
