import pickle
import random

import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.filters import DEFAULT_FILTERS
from crossmir.features.sets import FEATURE_SETS
from crossmir.paths import project_file
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.studies.lopes.classification import Trained, classify
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, ENSEMBLE_MEMBERS
from crossmir.studies.lopes.controls import run_controls
from crossmir.studies.lopes.counting import count_calls
from crossmir.studies.lopes.data.splits import draw_samples
from crossmir.studies.lopes.extraction import sample_features
from crossmir.studies.lopes.shuffle_check import compare_shuffle_counts
from crossmir.studies.lopes.testing import (
    add_vote_shares,
    add_votes,
    pool_test_samples,
    predict_singles,
    score_singles,
)
from crossmir.studies.lopes.training import feature_importance, fit_classifiers


@pytest.fixture(scope="module")
def study():
    """Real hairpins against their own bases in random order, which any energy tells apart."""
    records = read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))
    real = [record.sequence for record in records if record.id.startswith("cel-")][:80]
    rng = random.Random(1)
    sequences = real + ["".join(rng.sample(sequence, len(sequence))) for sequence in real]
    hairpins = pd.DataFrame({"id": map(str, range(160)), "real": np.arange(160) < 80, "sequence": sequences})
    samples = draw_samples(hairpins, "cel", repetitions=2, train_size=40, test_size=30, seed=1)
    return samples, sample_features(samples, shuffles=8, seed=1)


@pytest.fixture(scope="module")
def models(study):
    return fit_classifiers(*study, "cel", seed=1)


@pytest.fixture(scope="module")
def predictions(study, models):
    tests = pool_test_samples([("cel", *study), ("cbr", *study)])
    return add_votes(predict_singles(models, tests), models, "cel", seed=1)


def test_fitting_reads_no_test_row(study):
    samples, features = study[0].query("repetition == 1"), study[1]
    scrambled = features.copy()
    scrambled.loc[features.id.isin(samples.query("role == 'test'").id), list(FEATURE_SETS["FS3"])] = 1e6
    names = ["FS3-SVM", "FS3-RF", "FS3-J48"]
    fits = [pickle.dumps(fit_classifiers(samples, table, "cel", 1, names)) for table in (features, scrambled)]
    assert fits[0] == fits[1]


def test_each_row_is_called_by_the_model_of_its_own_repetition(study, models, predictions):
    for repetition, rows in predictions.groupby("repetition"):
        for name, model in models[repetition].items():
            values = study[1].set_index("id").loc[rows.id, list(FEATURE_SETS[name.split("-")[0]])].to_numpy()
            assert rows[name].tolist() == model.predict(values).tolist()


def test_ensembles_follow_their_members(models, predictions):
    members = list(ENSEMBLE_MEMBERS["Ewv24"])
    for repetition, rows in predictions.groupby("repetition"):
        weights = np.array([models[repetition][name].validation_accuracy_ for name in members])
        assert rows["Ewv24"].tolist() == (rows[members] @ weights > weights.sum() / 2).tolist()
    in_favour = predictions[list(ENSEMBLE_MEMBERS["Emv8-J48"])].sum(axis="columns")
    assert predictions["Emv8-J48"][in_favour != 4].equals(in_favour[in_favour != 4] > 4)


def test_an_ensemble_s_score_is_its_share_of_the_vote(study, models, predictions):
    singles = score_singles(models, pool_test_samples([("cel", *study), ("cbr", *study)]))
    scores = add_vote_shares(singles, predictions, models)
    assert scores["Emv8-RF"].tolist() == predictions[list(ENSEMBLE_MEMBERS["Emv8-RF"])].mean(axis=1).tolist()
    assert (scores["Ewv24"] > 0.5).tolist() == predictions["Ewv24"].tolist()
    assert (scores["Ewv24"] != scores["Emv24"]).any()


def test_a_user_s_hairpins_get_the_calls_that_the_study_gave_them(study, models, predictions):
    tests = study[0].query("repetition == 1 and role == 'test'").iloc[::4]
    records = [Record(row.id, "", row.sequence) for row in tests.itertuples()]
    table = pd.concat(classify(records, [Trained("cel", {1: models[1]}, study[0])], [], 8, 1, threads=1))
    expected = predictions.query("repetition == 1 and test_species == 'cel'").set_index("id").loc[tests.id]
    shares = table[list(ALL_CLASSIFIERS)].to_numpy()
    assert ((shares == expected[list(ALL_CLASSIFIERS)].to_numpy()) | (shares == 0.5)).all()
    assert table.call.tolist() == np.where(expected["Ewv24"], "real", "pseudo").tolist()


def test_every_record_keeps_a_row_for_each_training_species(study, models):
    records = [
        Record("a", "", study[0].sequence[0]),
        Record("empty", "", ""),
        Record("short", "", "ACGUACGU"),
    ]
    trained = [Trained("cel", models, study[0]), Trained("cbr", models, study[0])]
    table = pd.concat(classify(records, trained, ["FS4-RF", "Emv8-SVM"], 8, 1, threads=1), ignore_index=True)
    assert list(table) == ["id", "train_species", "call", "FS4-RF", "Emv8-SVM", "note"]
    assert table.id.tolist() == ["a", "a", "empty", "empty", "short", "short"]
    assert table.train_species.tolist() == ["cel", "cbr"] * 3
    assert (table.call[0], table.note[0], table.call[2]) == ("real", "", "")
    assert table.note[2].startswith("not scored")
    assert "unreliable" in table.note[4]
    assert next(classify(records[1:2], trained, ["FS4-RF"], 8, 1, threads=1))["FS4-RF"].isna().all()


def test_counts_add_up_to_the_predictions(predictions):
    counts = count_calls(predictions).set_index(["test_species", "repetition", "classifier"])
    assert len(counts) == 2 * 2 * len(ALL_CLASSIFIERS)
    assert set(counts.tp + counts.fn) == set(counts.tn + counts.fp) == {30}
    rows = predictions.query("test_species == 'cbr' and repetition == 2")
    assert counts.fp["cbr", 2, "FS5-J48"] == (rows["FS5-J48"] & ~rows.real).sum()
    assert (rows["Ewv24"] == rows.real).mean() > 0.85


def test_importance_finds_the_one_informative_feature(study):
    samples, features = study
    noise = pd.DataFrame(np.random.default_rng(1).random(features.shape), columns=features.columns)
    noise = noise.assign(id=features.id, dF=noise.dF + (features.id.astype(int) < 80))
    importance = feature_importance(samples, noise, "cel", seed=1)
    assert importance.groupby("feature").importance.mean().idxmax() == "dF"


def test_controls_tell_signal_from_none(study):
    results = run_controls(
        *study, "cel", DEFAULT_FILTERS._replace(min_stem_loop_pairs=0, min_pairs=0), seed=1
    )
    accuracy = results.groupby(["control", "features"]).accuracy.mean()
    assert accuracy["as in the study", "SELECT"] > 85
    assert accuracy["trivial features", "MFE"] > 75
    assert accuracy["trivial features", "length and GC"] < 60
    assert 30 < accuracy["permuted training labels", "SELECT"] < 70


def test_the_same_number_of_shuffles_changes_nothing(study):
    table = compare_shuffle_counts(*study, "cel", shuffles=8, seed=1, alpha=0.05)
    assert table.estimate.tolist() == pytest.approx([1] * 6 + [0] * 3)
