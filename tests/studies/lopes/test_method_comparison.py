import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.counting import measure_method
from crossmir.studies.lopes.figures.methods import draw_methods
from crossmir.studies.lopes.methods.comparison import ACROSS, WITHIN, compare_methods
from crossmir.studies.lopes.own_species import compare_classifiers

REPETITIONS, TESTED, TRAINED = 4, 50, 100


def study(gains, noise=2):
    """Measures in which "mine" gets ``gains[trained, tested]`` more real hairpins right than the others."""
    codes = [f"s{number}" for number in range(len(gains))]
    levels = {"train_species": codes, "test_species": codes, "repetition": range(REPETITIONS)}
    levels["classifier"] = ["mine", *ALL_CLASSIFIERS]
    index = pd.MultiIndex.from_product(levels.values(), names=list(levels))
    right = 30 + np.random.default_rng(1).integers(-noise, noise + 1, len(index))
    rows = index.to_frame(index=False)
    right += (rows.classifier == "mine") * np.repeat(np.ravel(gains), len(index) // np.size(gains))
    rows = rows.assign(tp=right, fn=TESTED - right, tn=40, fp=10, auroc=right / TESTED, average_precision=0.5)
    species = pd.DataFrame({"species": codes, "train_size": TRAINED, "own_cds": True, "shrunk": False})
    return rows, species


def compared(rows, species):
    return compare_methods(rows, species, ["mine"], "Ewv24", 0.05)["methods"].set_index(["scope", "method"])


def own_accuracies(rows, by):
    own = rows.query("train_species == test_species")
    return own.assign(accuracy=own.tp + own.tn).pivot_table("accuracy", index=by, columns="classifier")


def test_within_species_the_interval_is_a_paired_t_test_over_species():
    rows, species = study(np.diag([6, 9, 12, 7, 8]))
    table, means = compared(rows, species).loc[WITHIN], own_accuracies(rows, "test_species")
    interval = stats.ttest_rel(means["mine"], means["Ewv24"]).confidence_interval()
    assert table.loc["mine", ["low", "high"]].tolist() == pytest.approx(list(interval))
    assert table.accuracy["mine"] == pytest.approx(means["mine"].mean())
    assert table.auroc_difference["mine"] == pytest.approx(2 * table.difference["mine"])
    assert table.index[table.cluster == 1].tolist() == ["mine"]

    clusters = compare_classifiers(rows, species, ["mine", *ALL_CLASSIFIERS], 0.05)["ranking"]
    assert table.species_in_top_cluster.to_dict() == clusters.set_index("classifier").C1.to_dict()


def test_across_species_luck_with_training_species_widens_the_interval_as_that_with_test_species_does():
    luck = np.tile([-9, -3, 0, 2, 4, 12], (6, 1))
    by_test, by_training = (compared(*study(gains, noise=0)).loc[ACROSS, "mine"] for gains in (luck, luck.T))
    interval = stats.ttest_1samp(luck[0], 0).confidence_interval()
    for row in by_test, by_training:
        assert [row.difference, row.low, row.high] == pytest.approx([1, *interval])


def test_a_few_equal_differences_give_no_interval():
    rows, species = study(np.full((3, 3), 1), noise=0)
    shift = rows.test_species.map({"s0": 0, "s1": 7, "s2": 13})
    table = compared(rows.assign(tp=rows.tp + shift, fn=rows.fn - shift, fp=17), species)
    assert table.low.isna().all()


def test_one_species_gets_the_corrected_interval_over_repetitions_and_a_figure():
    rows, species = study([[5]])
    table, means = compared(rows, species), own_accuracies(rows, "repetition")
    error = np.sqrt((means["mine"] - means["Ewv24"]).var() * (1 / REPETITIONS + TESTED / TRAINED))
    row = table.loc[WITHIN, "mine"]
    assert row.high - row.difference == pytest.approx(stats.t.ppf(0.975, REPETITIONS - 1) * error)
    assert row.interval_over == "repetitions"
    (panel,) = draw_methods(table.reset_index(), species).axes
    assert panel.get_yticklabels()[0].get_text() == "mine"
    assert panel.collections[-1].get_offsets()[0].tolist() == [row.difference, 0]


def test_each_test_sample_is_measured_by_itself():
    random = np.random.default_rng(1)
    columns = {
        "train_species": ["b", "a"],
        "test_species": ["b", "a"],
        "repetition": [1, 2],
        "real": [True, False],
    }
    results = pd.DataFrame({name: random.choice(values, 400) for name, values in columns.items()})
    results = results.assign(score=random.random(400), call=lambda rows: rows.score > 0.3)
    keys = list(columns)[:3]
    measures = measure_method("mine", results).set_index(keys)
    for key, rows in results.groupby(keys):
        assert measures.auroc[key] == pytest.approx(roc_auc_score(rows.real, rows.score))
        assert measures.fp[key] == (rows.call & ~rows.real).sum()
