"""Outside tools: what they are given, and how their scores are read."""

import numpy as np
import pandas as pd
import pytest

from crossmir.errors import DataError
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.lopes.data.splits import draw_samples
from crossmir.studies.lopes.methods.declared import Scored
from crossmir.studies.lopes.methods.score_tables import apply_scores, best_threshold, read_scores
from crossmir.studies.lopes.methods.splits import write_hairpins
from crossmir.tables import read_table

SHORTEST_REAL = {"hsa": 30, "ath": 70}


@pytest.fixture(scope="module")
def samples():
    """Two species with the same ids. In each, the ten real hairpins are longer than the ten others."""
    tables = []
    for species, shortest in SHORTEST_REAL.items():
        lengths = [*range(shortest - 20, shortest - 10), *range(shortest, shortest + 10)]
        hairpins = pd.DataFrame({"id": map(str, range(20)), "sequence": ["A" * length for length in lengths]})
        tables.append(
            draw_samples(hairpins.assign(real=hairpins.index >= 10), species, 2, 6, 3, 1).assign(
                species=species
            )
        )
    return pd.concat(tables, ignore_index=True)


@pytest.fixture(scope="module")
def exported(samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hairpins")
    write_hairpins(samples, folder / "all.fa", folder / "splits.tsv", folder / "repetitions")
    return folder


def lengths_in(fasta):
    return pd.DataFrame(
        [(record.id, len(record.sequence)) for record in read_fasta(fasta)], columns=["id", "score"]
    )


def applied(table, samples, folder, **settings):
    table.to_csv(folder / "scores.csv", index=False)
    return apply_scores(folder / "scores.csv", Scored("scores.csv", **settings), samples)


def test_the_files_of_a_split_hold_its_hairpins(samples, exported):
    trained = samples.query("species == 'ath' and repetition == 2 and role == 'train' and not real")
    assert {record.sequence for record in read_fasta(exported / "repetitions/2/ath.pseudo.fa")} == {
        *trained.sequence
    }
    sequences = {record.id: record.sequence for record in read_fasta(exported / "all.fa")}
    assert read_table(exported / "splits.tsv").id.map(sequences).tolist() == samples.sequence.tolist()


def test_a_pretrained_tool_makes_the_same_calls_for_every_training_species(samples, exported, tmp_path):
    lengths = samples.query("role == 'test'").sequence.str.len()
    scores, least = lengths_in(exported / "all.fa"), lengths.iloc[0]
    assert (
        applied(scores, samples, tmp_path, threshold=least).call.tolist() == 2 * (lengths >= least).tolist()
    )
    reverse = applied(scores, samples, tmp_path, threshold=least, lower_is_real=True)
    assert reverse.call.tolist() == 2 * (lengths <= least).tolist()
    assert reverse.score.tolist() == 2 * (-lengths).tolist()
    as_probabilities = scores.assign(score=scores.score / 100)
    assert applied(as_probabilities, samples, tmp_path).call.tolist() == 2 * (lengths >= 50).tolist()


def test_a_trained_threshold_suits_only_its_own_species(samples, exported, tmp_path):
    results = applied(lengths_in(exported / "all.fa"), samples, tmp_path, threshold="trained")
    accuracy = (results.call == results.real).groupby(results.train_species == results.test_species).mean()
    assert accuracy.to_dict() == {False: 0.5, True: 1}


def test_a_threshold_parts_rejected_hairpins_from_the_others():
    assert best_threshold(np.array([-np.inf, 5, 7]), np.array([False, True, True])) == 5


def test_a_retrained_tool_is_tested_by_its_scores_of_each_split(samples, exported, tmp_path):
    tables = []
    for number, (species, repetition) in enumerate([("ath", 2), ("hsa", 1), ("ath", 1), ("hsa", 2)]):
        tests = lengths_in(exported / f"repetitions/{repetition}/test.fa")
        tables.append(
            tests.assign(score=tests.score + 100 * number, train_species=species, repetition=repetition)
        )
    table = pd.concat(tables)
    results = applied(table, samples, tmp_path, threshold=0)
    lengths = np.tile(samples.query("role == 'test'").sequence.str.len(), 2)
    added = (results.score - lengths).groupby([results.train_species, results.repetition]).unique()
    assert added.explode().to_dict() == {("ath", 2): 0, ("hsa", 1): 100, ("ath", 1): 200, ("hsa", 2): 300}

    with pytest.raises(DataError, match=f"no score for {table.id.iloc[0]} .* on ath in repetition 2"):
        applied(table.iloc[1:], samples, tmp_path, threshold=0)
    with pytest.raises(DataError, match="another score already"):
        applied(table.rename(columns={"train_species": "species"}), samples, tmp_path, threshold=0)


@pytest.mark.parametrize(
    "text",
    [
        "id\tscore\nhpa\t0.25\nhpb\t1\nhpc\tNA\n",
        'My tool\r\n\r\n"ID";"Score";"prediction"\r\n"hpa";"0,25";no\r\n"hpb";1;yes\r\n',
        ",id,score,repetition\n0,>hpa length=80,25%,1\n1,HPB,100 %,1\n2,hpb,1e0,2\n",
    ],
)
def test_a_table_is_read_as_people_save_it(text, tmp_path):
    (tmp_path / "scores").write_text(text)
    assert read_scores(tmp_path / "scores", Scored("")).to_dict() == {"hpa": 0.25, "hpb": 1}


def test_any_column_can_hold_the_scores(tmp_path):
    (tmp_path / "scores").write_text("id,score,P(real)\nhpa,7,0.25\n")
    assert read_scores(tmp_path / "scores", Scored("", column="P(real)")).to_dict() == {"hpa": 0.25}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("hpa\t0.2\nhpb\t3", "needs a threshold"),
        ("hpa\t0.2\nhpb\thigh", "line 3: 'high' is not a number"),
        ("hpa\t12\nhpb\t1,234", "line 3: the comma in '1,234'"),
        ("hpa\t0.2\nhpb\t0,3", "line 3: the comma in '0,3'"),
        ("hpa\t0.2\nhpa\t0.3", "line 3: hpa has another score"),
        ("", "no row has both"),
    ],
)
def test_what_is_in_doubt_is_refused(rows, message, tmp_path):
    (tmp_path / "scores").write_text(f"id\tscore\n{rows}\n")
    with pytest.raises(DataError, match=message):
        read_scores(tmp_path / "scores", Scored(""))
