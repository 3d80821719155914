import pytest

from crossmir.errors import DataError
from crossmir.studies.lopes.assumptions import check_assumptions
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_CLASSIFIERS
from crossmir.studies.lopes.cross_species import compare_training_species
from crossmir.studies.lopes.own_species import compare_classifiers
from synthetic_lopes import SPECIES, counts_with

KINGDOM = SPECIES.set_index("species")["kingdom"]


def own_accuracy(table):
    """90, but 70 for J48 in dme; tests on other species, which must not count, give 50."""
    weak = table["classifier"].str.endswith("J48") & (table["test_species"] == "dme")
    return (90 - 20 * weak).where(table["train_species"] == table["test_species"], 50)


def cross_accuracy(table):
    """90, but 60 for an animal's classifier on a plant."""
    train, test = table["train_species"].map(KINGDOM), table["test_species"].map(KINGDOM)
    return 90 - 30 * ((train == "animal") & (test == "plant"))


@pytest.fixture(scope="module")
def own():
    return compare_classifiers(counts_with(own_accuracy), SPECIES, PAPER_CLASSIFIERS, 0.05)


@pytest.fixture(scope="module")
def cross():
    return compare_training_species(counts_with(cross_accuracy), SPECIES, ["FS1-RF", "Emv24"], 0.05)


def test_table_3_has_cluster_centres_ranges_and_caveats_in_display_order(own):
    table = own["by_species"].set_index("species")
    assert table.index.tolist() == SPECIES["species"].tolist()
    assert table.loc["dme", ["C1", "C2", "range", "mean_cluster"]].tolist() == pytest.approx([90, 70, 20, 2])
    assert table["C2"].count() == 1
    assert table["note"].tolist() == [
        "",
        "trained on 45 + 45",
        "",
        "",
        "negatives from ath CDS; trained on 50 + 50",
    ]


def test_table_4_clusters_the_species_within_each_classifier(own):
    table = own["by_classifier"].set_index("classifier")
    assert table.index.tolist() == list(PAPER_CLASSIFIERS)
    assert table.loc["FS3-J48", ["c1", "c2", "range", "mean"]].tolist() == pytest.approx([90, 70, 20, 86])
    assert table.loc["FS3-J48", "hardest"] == "dme"
    assert table["c2"].count() == 8


def test_ranking_counts_species_and_puts_the_best_first(own):
    assert own["ranking"][["C1", "C2"]].to_numpy().tolist() == [[5, 0]] * 16 + [[4, 1]] * 8
    assert own["ranking"]["classifier"].tail(8).str.endswith("J48").all()


def test_training_and_test_species_are_not_confused(cross):
    cells = cross["clusters"].set_index(["classifier", "train_species", "test_species"]).loc["Emv24"]
    columns = ["train_species_cluster", "test_species_cluster", "kinship"]
    assert cells.loc[("hsa", "ath"), columns].tolist() == [2, 2, "other kingdom"]
    assert cells.loc[("ath", "hsa"), columns].tolist() == [1, 1, "other kingdom"]
    assert cells.loc[("mmu", "dme"), ["train_note", "test_note"]].tolist() == ["trained on 45 + 45", ""]
    effects = cross["main_effects"].query("classifier == 'Emv24' and level == 'hsa'")
    assert effects.set_index("factor")["accuracy"].to_dict() == {"train_species": 78, "test_species": 90}


def test_each_pair_counts_under_its_closest_kinship(cross):
    assert cross["kinship"].head(4).to_numpy().tolist() == [
        ["FS1-RF", "same species", 5, 90, 0, 100],
        ["FS1-RF", "same group", 4, 90, 0, 100],
        ["FS1-RF", "same kingdom", 4, 90, 0, 100],
        ["FS1-RF", "other kingdom", 12, 75, -15, 50],
    ]


def test_an_easy_test_species_is_not_mistaken_for_good_transfer():
    counts = counts_with(lambda table: 70 + 20 * (table["test_species"] == "dme"))
    kinship = compare_training_species(counts, SPECIES, ["FS1-RF"], 0.05)["kinship"]
    assert kinship["accuracy"].nunique() > 1
    assert kinship["change"].tolist() == [0, 0, 0, 0]


def test_every_analysis_gets_diagnostics():
    table = check_assumptions(counts_with(cross_accuracy), SPECIES)
    assert table["of"].tolist() == ["24 classifiers", "44 classifiers", *ALL_CLASSIFIERS]
    assert table["residual_sd"].tolist() == pytest.approx([(4 / 3) ** 0.5] * 46, abs=0.1)


def test_one_species_is_enough():
    species = SPECIES.head(1)
    counts = counts_with(own_accuracy, species)
    assert compare_classifiers(counts, species, ALL_CLASSIFIERS, 0.05)["by_species"]["C2"].item() == 70
    assert compare_training_species(counts, species, ["FS1-RF"], 0.05)["kinship"]["accuracy"].item() == 90
    assert len(check_assumptions(counts, species)) == 46


def test_a_missing_result_is_refused():
    with pytest.raises(DataError, match="FS1-SVM, species dme, repetition 0"):
        compare_classifiers(counts_with(own_accuracy).iloc[1:], SPECIES, PAPER_CLASSIFIERS, 0.05)
