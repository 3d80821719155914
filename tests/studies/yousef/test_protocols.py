import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.sequences.cluster import has_relative
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.yousef.all_pairs import compare_all_pairs
from crossmir.studies.yousef.comparison import FoldFeatures, compare_taxa
from crossmir.studies.yousef.design import PROTOCOLS, PUBLISHED, STRICT
from crossmir.studies.yousef.folds import deal_folds, release_hairpins
from crossmir.studies.yousef.members import mark_members
from crossmir.studies.yousef.motifs import add_motifs
from crossmir.studies.yousef.near_copies import near_copy_groups
from crossmir.studies.yousef.null_test import run_null_test
from crossmir.studies.yousef.rounds import count_calls, draw_rounds, join_classes
from crossmir.studies.yousef.selection import best_features, information_gain
from crossmir.studies.yousef.summaries import summarise_rounds

MOTIFS = {"count": 3, "min_width": 11, "max_width": 20, "search_size": 100_000}
SETTINGS = {"rounds": 5, "folds": 5, "trees": 30, "selected": 100}


@pytest.fixture(scope="module")
def pool():
    records = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    return deal_folds(release_hairpins(records, ["dme", "dsi", "lmi", "ath"]), 5, 0.8, 0.9, 1)


def members(pool, *codes):
    return mark_members(pool[pool["species"].isin(codes)], 0.9, 1)


def random_sequences(count, length):
    return ["".join(row) for row in np.random.default_rng(0).choice(list("ACGU"), (count, length))]


def test_no_hairpin_has_a_relative_in_another_fold(pool):
    for fold in range(1, 6):
        inside = pool["fold"] == fold
        assert inside.mean() == pytest.approx(0.2, abs=0.02)
        assert not has_relative(pool["sequence"][inside].tolist(), pool["sequence"][~inside].tolist()).any()


def test_copies_cut_at_different_places_share_a_group():
    locus, other = random_sequences(2, 130)
    first, second, third = near_copy_groups([locus[:100], locus[30:], other], 0.8, 0.9)
    assert first == second != third


def test_only_the_published_style_keeps_orthologues_and_neither_keeps_ambiguous_hairpins():
    shared, own = random_sequences(2, 80)
    sequences = [shared, shared, shared, own, own[:40] + "N" + own[::-1]]
    hairpins = pd.DataFrame({"id": list("vwxyz"), "species": list("aabbb"), "sequence": sequences})
    marked = mark_members(hairpins, 0.9, 1)
    assert marked[[STRICT, PUBLISHED, "ambiguous"]].sum().tolist() == [2, 3, 1]


def test_strict_members_are_not_the_longest_of_their_clusters():
    sequences = [copy for sequence in random_sequences(100, 90) for copy in (sequence, sequence[:80])]
    hairpins = pd.DataFrame({"id": map(str, range(200)), "species": ["a", "b"] * 100, "sequence": sequences})
    kept = mark_members(hairpins, 0.9, 1).query(STRICT)
    assert len(kept) == 100
    assert 30 < (kept["species"] == "a").sum() < 70


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_rounds_are_balanced_and_disjoint(pool, protocol):
    hairpins = join_classes(members(pool, "dme"), members(pool, "dsi"), protocol)
    positive, group = hairpins["positive"].to_numpy(), hairpins["group"].to_numpy()
    for split in draw_rounds(hairpins, ("dme", "dsi"), protocol, 10, 5, 1):
        for part in (split.train, split.test):
            assert positive[part].mean(axis=1).tolist() == [1, 0]
        assert split.test.size / split.train.size == pytest.approx(0.25, abs=0.04)
        assert not np.isin(split.test, split.train).any()
        assert np.isin(group[split.test], group[split.train]).any() == (protocol == PUBLISHED)


def test_rounds_skip_folds_without_a_taxon_and_refuse_a_single_fold(pool):
    small = members(pool, "lmi").assign(fold=[2, 2, 2, 4, 4, 4, 4])
    hairpins = join_classes(members(pool, "ath"), small, STRICT)
    assert [split.fold for split in draw_rounds(hairpins, ("ath", "lmi"), STRICT, 4, 5, 1)] == [2, 4, 2, 4]
    hairpins = join_classes(members(pool, "ath"), small.assign(fold=2), STRICT)
    with pytest.raises(DataError, match=r"lmi \(7\) have too few"):
        next(draw_rounds(hairpins, ("ath", "lmi"), STRICT, 4, 5, 1))


def test_strict_training_values_do_not_depend_on_the_test_fold(pool):
    def training_values(taxa):
        data = tuple(add_motifs(name, rows, 1, MOTIFS, 1) for name, rows in taxa.items())
        hairpins = join_classes(*taxa.values(), STRICT)
        split = next(draw_rounds(hairpins, tuple(taxa), STRICT, 1, 5, 1))
        return FoldFeatures(hairpins, data, split.fold).values(split)[0]

    def reverse_fold(rows, fold):
        return rows.assign(sequence=rows["sequence"].mask(rows["fold"] == fold, rows["sequence"].str[::-1]))

    taxa = {code: members(pool, code) for code in ("dme", "dsi")}
    original = training_values(taxa)
    assert original.shape[2] == 84 + 91 + 6
    for fold in (1, 2):
        changed = training_values({code: reverse_fold(rows, fold) for code, rows in taxa.items()})
        assert np.array_equal(changed, original) == (fold == 1)


def test_a_species_of_seven_hairpins_works(pool):
    taxa = [add_motifs(code, members(pool, code), 5, MOTIFS, 1) for code in ("ath", "lmi")]
    result = compare_taxa(*taxa, SETTINGS, 1)
    measures = summarise_rounds(result["counts"])
    assert len(measures) == 8
    assert measures["accuracy_sd"].mean() > 10
    assert result["gains"]["gain"].between(0, 1).all()


def test_strict_halves_stay_at_chance_and_show_the_motif_shift(pool):
    hairpins = pool[pool["species"] == "dme"]
    result = run_null_test("dme", hairpins, 0.9, MOTIFS | {"count": 60, "max_width": 50}, SETTINGS, 1)
    table = result["table"].set_index(["protocol", "feature_set"])
    assert table.loc[STRICT, "accuracy"].between(41, 59).all()  # three standard errors of 255 hairpins
    shift = table.xs("kmers+motifs", level="feature_set")["motif_shift"]
    assert shift[STRICT] > 0.05 > abs(shift[PUBLISHED])


def test_all_pairs_tell_kingdoms_apart_but_not_sister_species(pool):
    pairs = compare_all_pairs(pool, 0.9, 100, 5, 5, 30, 1)
    accuracy = pairs[pairs["protocol"] == STRICT].set_index(["first", "second"])["accuracy"]
    assert len(accuracy) == 3
    assert accuracy["ath", "dme"] > 70 > accuracy["dme", "dsi"]
    with pytest.raises(DataError, match="a tree needs 3"):
        compare_all_pairs(pool, 0.9, 200, 5, 5, 30, 1)


def test_calls_are_counted_by_class():
    train = np.array([[[1.0]] * 20, [[0.0]] * 20])
    test = np.array([[[1.0], [1.0], [0.0]], [[0.0], [0.0], [0.0]]])
    assert count_calls(train, test, 10, 1) == {"tp": 2, "fn": 1, "tn": 3, "fp": 0}


def test_information_gain_is_the_mutual_information_of_the_best_cut():
    rng = np.random.default_rng(0)
    positives, negatives = rng.integers(0, 5, (70, 12)), rng.integers(0, 4, (50, 12))
    labels = np.repeat([1, 0], [70, 50])
    expected = [
        max(mutual_info_score(labels, column <= cut) for cut in set(column)) / np.log(2)
        for column in np.concatenate([positives, negatives]).T
    ]
    assert information_gain(positives, negatives) == pytest.approx(expected)


def test_selection_keeps_the_best_and_breaks_ties_by_chance():
    gains = np.array([0.1, 0.5, 0.1, 0.0])
    chosen = {tuple(best_features(gains, 2, np.random.default_rng(seed))) for seed in range(20)}
    assert chosen == {(0, 1), (1, 2)}
