import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.bundled import HAIRPINS
from crossmir.errors import DataError
from crossmir.sequences.cluster import has_relative
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.yousef import near_copies, own_taxa
from crossmir.studies.yousef.folds import deal_folds, release_hairpins
from crossmir.studies.yousef.near_copies import look_up_groups, near_copy_groups
from crossmir.studies.yousef.own_taxa import own_hairpins
from oracles import shared_file

LONG = "ACGU" * 15


@pytest.fixture(scope="module")
def release():
    return release_hairpins(read_fasta(HAIRPINS))


def fasta(folder, sequences):
    (path := folder / "mine.fa").write_text("".join(f">s{k}\n{text}\n" for k, text in enumerate(sequences)))
    return str(path)


@pytest.mark.parametrize("number", [20, 21, 22])
def test_a_release_s_groups_are_bundled_and_are_those_of_today_s_code(number, monkeypatch):
    path = HAIRPINS if number == 21 else shared_file(f"data/mirbase/{number}/hairpin.fa.gz")
    sequences = release_hairpins(read_fasta(path))["sequence"]
    monkeypatch.setattr(near_copies, "near_copy_groups", None)
    groups = look_up_groups(sequences.tolist(), 0.8, 0.9)

    # Some whole groups are found again, and have no relative among the rest.
    chosen = np.isin(groups, np.random.default_rng(1).choice(groups.max(), 150))
    again = near_copy_groups(sequences[chosen].tolist(), 0.8, 0.9)
    assert pd.factorize(again)[0].tolist() == pd.factorize(groups[chosen])[0].tolist()
    assert not has_relative(sequences[chosen].tolist(), sequences[~chosen].tolist()).any()


@pytest.mark.parametrize(
    ("rows", "similarity", "identity"), [(-1, 0.8, 0.9), (None, 0.7, 0.9), (None, 0.8, 1)]
)
def test_other_hairpins_or_thresholds_are_grouped_afresh(release, monkeypatch, rows, similarity, identity):
    monkeypatch.setattr(near_copies, "near_copy_groups", lambda *_: "afresh")
    assert look_up_groups(release["sequence"].tolist()[:rows], similarity, identity) == "afresh"


def test_own_hairpins_share_folds_with_their_relatives_in_mirbase(release, tmp_path):
    fish, fugu = (release[release["species"] == code] for code in ("tni", "fru"))
    own = own_hairpins("my fish", fasta(tmp_path, fugu["sequence"].str.replace("U", "t")), 5)
    pool = deal_folds(pd.concat([fish, own], ignore_index=True), 5, 0.8, 0.9, 1)
    assert sorted(own["sequence"]) == sorted(fugu["sequence"])
    assert (pool.groupby("group")["species"].nunique() == 2).sum() > 50
    for fold, rows in pool.groupby("fold"):
        assert set(rows["species"]) == {"tni", "my fish"}
        assert not has_relative(
            rows["sequence"].tolist(), pool["sequence"][pool["fold"] != fold].tolist()
        ).any()


@pytest.mark.parametrize(
    ("sequences", "cause"),
    [
        ([], "the input is empty"),
        (["MKVLEQFILP" * 6], "record 1"),
        ([LONG, ""], "'s1' has 0 nt"),
        (["UGAGGUAGUAGGUUGUAUAGUU"], "'s0' has 22 nt.*precursors only"),
        ([LONG * 100], "'s0' has 6,000 nt"),
        ([LONG] * 9, "5 folds need.*it has 1"),
        ([LONG + "N" * k for k in range(1, 9)], "it has 0"),
        ([LONG] * 11, "more than the limit of 10 hairpins"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, monkeypatch, sequences, cause):
    monkeypatch.setattr(own_taxa, "MAX_HAIRPINS", 10)
    with pytest.raises(DataError, match=rf"^yousef\.fasta\.newt: .*mine\.fa.*{cause}"):
        own_hairpins("newt", fasta(tmp_path, sequences), 5)


def test_near_copies_of_one_hairpin_cannot_fill_the_folds(tmp_path):
    own = own_hairpins("newt", fasta(tmp_path, [LONG + "A" * k for k in range(6)]), 5)
    with pytest.raises(DataError, match="hairpins of newt are near-copies of only 1"):
        deal_folds(own, 5, 0.8, 0.9, 1)
