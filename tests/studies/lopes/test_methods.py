"""Added learners, and the guards around the paper's classifiers."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from crossmir.errors import DataError
from crossmir.features.extract import extract_features
from crossmir.paths import PACKAGE, project_file
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.lopes.counting import count_calls
from crossmir.studies.lopes.data.splits import draw_samples
from crossmir.studies.lopes.methods.declared import Learned, read_method
from crossmir.studies.lopes.methods.fitting import fit_and_test, learner_inputs
from crossmir.studies.lopes.strays import check_counts
from crossmir.studies.settings import check_config
from crossmir.tables import write_table
from oracles import package

LOGISTIC = "sklearn.linear_model.LogisticRegression"
OWN_MODULE = """
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

def words(size):
    return make_pipeline(CountVectorizer(analyzer="char", ngram_range=(size, size)), MultinomialNB())
"""


@pytest.fixture(scope="module")
def samples():
    """One repetition of two species, with the same ids: real hairpins against their bases in random order."""
    records, random = (
        list(read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))),
        np.random.default_rng(1),
    )
    tables = []
    for species in "cel", "dme":
        real = [record.sequence for record in records if record.id.startswith(species)][:60]
        sequences = real + ["".join(random.permutation(list(sequence))) for sequence in real]
        hairpins = pd.DataFrame(
            {"id": map(str, range(120)), "real": np.arange(120) < 60, "sequence": sequences}
        )
        tables.append(draw_samples(hairpins, species, 1, 40, 20, seed=1).assign(species=species))
    return pd.concat(tables, ignore_index=True)


def test_a_learner_gets_its_features_in_order_whether_stored_or_not(samples, tmp_path):
    files = [tmp_path / "cel.parquet", tmp_path / "dme.parquet"]
    for file, (_, rows) in zip(files, samples.groupby("species"), strict=True):
        write_table(pd.DataFrame({"id": rows.id, "zG": rows.index}).iloc[::-1], file)
    inputs = learner_inputs(Learned(["AC", "zG"], LOGISTIC), samples, files)
    assert inputs[:, 0].tolist() == extract_features(samples.sequence, ["AC"])["AC"].tolist()
    assert inputs[:, 1].tolist() == samples.index.tolist()


def test_a_learner_is_filled_scaled_and_fitted_on_its_training_sample_alone(samples):
    inputs = np.random.default_rng(1).normal(size=(len(samples), 2)) * [1, 100] + samples[["real"]].to_numpy()
    inputs[::7, 0] = np.nan
    method = read_method({"features": "FS3", "learner": LOGISTIC, "params": {"C": "1e-2"}})
    results = fit_and_test("mine", method, samples, inputs, seed=1).query("train_species == 'dme'")

    trained, tested = samples.eval("species == 'dme' and role == 'train'"), samples.role == "test"
    filled = np.where(np.isnan(inputs), np.nanmedian(inputs[trained], axis=0), inputs)
    scaled = (filled - filled[trained].mean(axis=0)) / filled[trained].std(axis=0)
    model = LogisticRegression(C=0.01).fit(scaled[trained], samples.real[trained])
    assert results.score.tolist() == pytest.approx(model.decision_function(scaled[tested]))
    assert results.call.tolist() == model.predict(scaled[tested]).tolist()
    assert results.test_species.tolist() == samples.species[tested].tolist()


def test_a_random_learner_follows_the_seed(samples):
    method = Learned("FS3", "sklearn.ensemble.ExtraTreesClassifier", {"n_estimators": 3})
    inputs = np.random.default_rng(1).random((len(samples), 3))
    first, again, other = (fit_and_test("mine", method, samples, inputs, seed).score for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_a_module_in_the_working_folder_can_learn_from_sequences(samples, tmp_path, monkeypatch):
    (tmp_path / "my_learners.py").write_text(OWN_MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    marked = samples.assign(sequence=samples.sequence + np.where(samples.real, "CG" * 20, ""))
    method = Learned("sequence", "my_learners.words", {"size": 3})
    results = fit_and_test("mine", method, marked, learner_inputs(method, marked, []), seed=1)
    assert (results.call == results.real).mean() > 0.9


def test_a_fit_that_fails_names_its_method_and_split(samples):
    method = Learned("FS3", "sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": 500})
    with pytest.raises(DataError, match=r"lopes\.methods\.mine failed on cel, repetition 1: .*n_neighbors"):
        fit_and_test("mine", method, samples, np.ones((len(samples), 1)), seed=1)


def test_both_learners_of_the_detector_s_design_learn_from_a_sample(samples):
    package("torch")
    from crossmir.studies.lopes.methods.detector_design import DetectorDesign

    trained, tested = (samples.query(f"species == 'cel' and role == '{role}'") for role in ("train", "test"))
    model = DetectorDesign(steps=30, random_state=1).fit(trained.sequence, trained.real)
    assert model.score(tested.sequence, tested.real) > 0.9
    assert (
        model.decision_function(["AAAA", tested.sequence.iloc[0]])[1]
        == model.decision_function(tested.sequence)[0]
    )
    assert not model.predict(["AAAA"])[0]
    model.trees_.values[:] = 0
    assert model.score(tested.sequence, tested.real) > 0.8


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ({"features": ["dG", "MFEI9"], "learner": LOGISTIC}, "no feature or feature set 'MFEI9'"),
        ({"features": "FS3", "learner": "LogisticRegression"}, "lacks its module"),
        ({"features": "FS3", "learner": "sklern.svm.SVC"}, "No module named 'sklern'"),
        ({"features": "FS3", "learner": "sklearn.svm.SVM"}, "sklearn.svm has no learner 'SVM'; did you mean"),
        ({"features": "FS3", "learner": "sklearn.svm.SVR"}, "SVR is no scikit-learn classifier"),
        ({"features": "FS3", "learner": LOGISTIC, "params": {"c": 1}}, "no parameter 'c'; did you mean 'C'?"),
        ({"features": "FS3", "learner": LOGISTIC, "params": {"C": -1}}, "The 'C' parameter"),
        ({"features": "FS3"}, "'learner' is missing"),
        ({"features": "FS3", "learner": LOGISTIC, "threshold": 1}, "'threshold' goes with scores"),
        ({"scores": "a.tsv", "learner": LOGISTIC}, "'learner' goes with a learner, not with scores"),
        ({"scores": "a.tsv", "threshold": "best"}, "'best' is neither a number"),
        ({"scores": str(project_file("config/species.tsv"))}, "no header with the columns id and score"),
        ({"score": "a.tsv"}, "did you mean 'scores'?"),
    ],
)
def test_a_method_that_cannot_work_is_refused_with_the_config(method, message):
    with pytest.raises(SystemExit, match=rf"lopes\.methods\.mine.*{re.escape(message)}"):
        check_config({"lopes": {"methods": {"mine": method}}})


def test_names_must_be_new_and_baselines_known():
    unwritten = {"scores": "to come.tsv"}
    check_config({"lopes": {"methods": {"mine": unwritten}, "baseline": "mine"}})
    with pytest.raises(SystemExit, match="Ewv24 has that name already"):
        check_config({"lopes": {"methods": {"ewv24": unwritten}}})
    with pytest.raises(SystemExit, match="'SELECT-RG' is unknown; did you mean 'SELECT-RF'"):
        check_config({"lopes": {"baseline": "SELECT-RG"}})


@pytest.mark.parametrize("constant", ["LEARNERS", "PAPER_SETS", "ALL_SETS", "VOTING_SETS"])
def test_the_paper_s_classifiers_cannot_be_added_to(constant):
    source = (PACKAGE / "studies/lopes/classifiers.py").read_text()
    with pytest.raises(RuntimeError, match=r"lopes\.methods"):
        exec(source.replace(f"\n{constant} = (", f"\n{constant} = ('mine', "), {})


def test_nothing_added_to_the_counts_is_passed_over(tmp_path):
    calls = pd.DataFrame(
        {"test_species": "hsa", "repetition": 1, "real": [True], "FS1-RF": True, "mine": False}
    )
    write_table(count_calls(calls.drop(columns="mine")), tmp_path / "hsa.parquet")
    (tmp_path / "killed.parquet").touch()
    check_counts(tmp_path)
    write_table(count_calls(calls), tmp_path / "hsa.parquet")
    with pytest.raises(DataError, match=r"hsa\.parquet: the paper has no mine"):
        check_counts(tmp_path)
    (tmp_path / "added.tsv").touch()
    with pytest.raises(DataError, match=r"added\.tsv: the study would not read this"):
        check_counts(tmp_path)
