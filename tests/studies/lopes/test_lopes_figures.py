import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from crossmir.errors import DataError
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.cross_species import compare_training_species
from crossmir.studies.lopes.feature_importance import compare_importance
from crossmir.studies.lopes.figures.feature_importance import draw_importance, draw_importance_correlation
from crossmir.studies.lopes.figures.rankings import draw_ranking
from crossmir.studies.lopes.figures.shared_errors import draw_error_shares, draw_error_venns
from crossmir.studies.lopes.figures.transfer import draw_kinship, draw_transfer
from crossmir.studies.lopes.shared_errors import attribute_errors
from crossmir.studies.report.style import save_figure
from synthetic_lopes import SPECIES, counts_with

RANKING = pd.DataFrame({"classifier": ["Emv24"], **{f"C{n}": [n % 2] for n in range(1, 10)}, "accuracy": 90})


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def cross(species):
    counts = counts_with(lambda table: 90 - 30 * (table["train_species"] == "mmu"), species)
    return compare_training_species(counts, species, ["FS6-RF"], 0.05)


def importance(species):
    forest = pd.DataFrame({"feature": ["dG", "p", "zG"], "importance": [0, 1, 3]})
    return compare_importance([forest] * len(species), species)


def errors(species):
    """Only the RF and J48 on FS7 ever err, so most regions and all bars are empty."""
    calls = pd.DataFrame({name: [name not in ("FS7-RF", "FS7-J48")] for name in ("real", *ALL_CLASSIFIERS)})
    return attribute_errors([calls] * len(species), species)


FIGURES = {
    "ranking": lambda species: draw_ranking(RANKING, species),
    "heat map": lambda species: draw_transfer(cross(species)["clusters"], species, ["FS6-RF"], "accuracy"),
    "kinship": lambda species: draw_kinship(cross(species)["kinship"], species),
    "correlation": lambda species: draw_importance_correlation(importance(species)["correlation"], species),
    "importance": lambda species: draw_importance(*list(importance(species).values())[:2], species),
    "shares": lambda species: draw_error_shares(errors(species)["by_species"], species),
    "venns": lambda species: draw_error_venns(errors(species)["pooled"], species),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FIGURES)
def test_a_single_marked_species_is_drawn_with_a_legend_of_its_marks(name, tmp_path):
    figure = FIGURES[name](SPECIES.tail(1).assign(group=r"$\unknown$"))
    save_figure(figure, [tmp_path / "figure.png"])
    stand_in, shrunk = (line.split() for line in figure.get_supxlabel().splitlines())
    assert (stand_in[0], stand_in[-2:]) == ("†", ["lus", "(ath)."])
    assert (shrunk[0], shrunk[-2:]) == ("‡", ["lus", "(50)."])


def test_training_species_are_rows_and_groups_are_framed():
    pairs = cross(SPECIES)["clusters"].sample(frac=1, random_state=0)
    [axes] = draw_transfer(pairs, SPECIES, ["FS6-RF"], "train_species_cluster").axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["dme", "mmu‡", "hsa", "ath", "lus†‡"]
    np.testing.assert_array_equal(axes.images[0].get_array().T, [[1, 2, 1, 1, 1]] * 5)
    assert [(frame.get_x(), frame.get_width()) for frame in axes.patches] == [(-0.5, 1), (0.5, 2), (2.5, 2)]


def test_an_unknown_classifier_is_refused_with_the_choices():
    with pytest.raises(DataError, match=r"FS6_RF.*choose from FS6-RF"):
        draw_transfer(cross(SPECIES)["clusters"], SPECIES, ["FS6_RF"], "accuracy")


def test_clusters_beyond_the_palette_share_its_last_colour_and_are_still_counted():
    figure = draw_ranking(RANKING, SPECIES)
    assert [bar.get_width() for bar in figure.axes[0].patches] == [1, 0, 1, 0, 1, 2]
    assert "C6+" in texts(figure)


def test_a_venn_count_lies_away_from_the_learner_that_was_right():
    axes = FIGURES["venns"](SPECIES).axes[2]
    places = {text.get_text(): np.array(text.get_position()) for text in axes.texts}
    count = places["e6\n5\n100.0 %"]
    assert max(["SVM", "RF", "J48"], key=lambda name: np.linalg.norm(places[name] - count)) == "SVM"


def test_files_are_reproducible(tmp_path):
    for name in "ab":
        save_figure(draw_ranking(RANKING, SPECIES), [tmp_path / f"{name}.png", tmp_path / f"{name}.pdf"])
    for suffix in ("png", "pdf"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
    assert b"CreationDate" not in (tmp_path / "a.pdf").read_bytes()
