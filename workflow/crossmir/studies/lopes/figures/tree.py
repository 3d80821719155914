"""Lopes Figure S1: the tree of the animals beside their accuracies."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from crossmir.studies.lopes.figures.species_axes import (
    draw_species_matrix,
    explain_marks,
    name_groups,
    print_cell_values,
    species_inches,
    species_matrix,
)
from crossmir.studies.report.style import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    SEQUENTIAL,
    add_colour_bar,
    new_figure,
    styled,
)


def _draw_clade(axes: Axes, times: pd.DataFrame, rows: list[int]) -> tuple[float, float]:
    """Draw the branches that join some neighbouring rows, and return the age and height of their root."""
    if len(rows) == 1:
        return 0, rows[0]
    age = times.iloc[rows, rows].max(axis=None)
    clades = [[rows[0]]]
    for row in rows[1:]:
        if times.iat[row - 1, row] == age:
            clades.append([])
        clades[-1].append(row)
    ages, heights = zip(*(_draw_clade(axes, times, clade) for clade in clades), strict=True)
    axes.hlines(heights, ages, age, color=INK, lw=0.8)
    axes.vlines(age, heights[0], heights[-1], color=INK, lw=0.8)
    return age, (heights[0] + heights[-1]) / 2


def _draw_losses(axes: Axes, pairs: pd.DataFrame) -> None:
    others = pairs[pairs["train_species"] != pairs["test_species"]]
    lead = others["accuracy"] - others.groupby("test_species")["accuracy"].transform("mean")
    axes.plot(others["million_years"], lead, "o", color=BLUE, ms=2.5, alpha=0.35, mew=0, label="a pair")
    means = lead.groupby(others["million_years"]).mean()
    axes.plot(means.index, means, "D", color=ORANGE, ms=3.5, label="mean of a split")
    axes.axhline(0, color=MUTED, lw=0.8)
    axes.update_datalim([(0, -1), (0, 1)])  # two animals give a single point
    axes.set(xlabel="Divergence (million years)", ylabel="Accuracy, less the test\nspecies' mean (points)")


@styled()
def draw_tree(pairs: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw a row for each classifier: the dated tree, a heat map in its order, and accuracy by time."""
    animals = species.set_index("species").loc[pairs["train_species"].unique()].reset_index()
    if len(animals) < 2:
        figure = new_figure(6, 0.6)
        figure.text(0.5, 0.5, "Fewer than two of this run's species are in the tree of animals.", ha="center")
        return figure
    classifiers, side = pairs["classifier"].unique(), species_inches(animals)
    figure = new_figure(side + 8, len(classifiers) * (side + 0.8) + 1.2)
    panels = figure.subplots(len(classifiers), 3, width_ratios=[1.8, side, 3], squeeze=False)
    norm = Normalize(pairs["accuracy"].min(), pairs["accuracy"].max())
    for (tree_axes, map_axes, time_axes), classifier in zip(panels, classifiers, strict=True):
        own = pairs[pairs["classifier"] == classifier]
        accuracy, times = (
            species_matrix(own, "train_species", "test_species", value, animals)
            for value in ("accuracy", "million_years")
        )
        image = draw_species_matrix(map_axes, accuracy, animals, SEQUENTIAL, norm)
        print_cell_values(map_axes, image, accuracy, digits=0)
        map_axes.set(title=classifier, xlabel="Test species")
        name_groups(map_axes, animals)
        age, _ = _draw_clade(tree_axes, pd.DataFrame(times), list(range(len(animals))))
        tree_axes.set(xlim=(1.02 * age, 0), ylim=map_axes.get_ylim(), yticks=[])
        tree_axes.set(xlabel="Million years ago", ylabel="Training species")
        tree_axes.spines["left"].set_visible(False)
        _draw_losses(time_axes, own)
        if time_axes is not panels[0, 2]:
            time_axes.sharey(panels[0, 2])
            time_axes.autoscale(axis="y")
    panels[0, 2].legend(loc="best", fontsize=8)
    add_colour_bar(figure, image, panels[:, 1].tolist(), "Mean accuracy (%)")
    explain_marks(figure, animals)
    return figure
