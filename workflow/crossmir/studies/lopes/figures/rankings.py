"""Lopes Figures 1 and 8: in how many species each classifier reaches each accuracy cluster."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crossmir.studies.lopes.classifiers import ENSEMBLES
from crossmir.studies.lopes.figures.species_axes import explain_marks
from crossmir.studies.report.style import add_legend, cluster_colours, ink_on, new_figure, styled, swatches


def label_classifier_rows(axes: Axes, classifiers: list[str]) -> None:
    """List the classifiers down the left edge, the first on top and the ensembles in bold."""
    axes.set_yticks(range(len(classifiers)), classifiers)
    axes.set_ylim(len(classifiers) - 0.5, -0.5)
    for label in axes.get_yticklabels():
        label.set_fontweight("bold" if label.get_text() in ENSEMBLES else "normal")


@styled()
def draw_ranking(ranking: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw a bar per classifier, in the table's order."""
    tally = ranking.set_index("classifier").filter(regex=r"^C\d+$")
    colours = cluster_colours(tally.shape[1], "C")
    *upper, lowest = colours
    tally = tally[upper].assign(**{lowest: tally.drop(columns=upper).sum(axis=1)})
    figure = new_figure(7.5, 2.2 + 0.17 * len(tally))
    axes = figure.add_subplot()
    rows, starts = range(len(tally)), tally.cumsum(axis=1) - tally
    for cluster, colour in colours.items():
        bars = axes.barh(rows, tally[cluster], left=starts[cluster], height=0.82, color=colour)
        labels = [str(count) if count else "" for count in tally[cluster]]
        axes.bar_label(bars, labels, label_type="center", fontsize=7, color=ink_on(colour), in_layout=False)
    axes.set(xlabel="Number of species", xlim=(0, len(species)))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    label_classifier_rows(axes, tally.index.tolist())
    means = axes.secondary_yaxis("right", ylabel="Mean accuracy over species (%)")
    means.set_yticks(rows, [f"{accuracy:.1f}" for accuracy in ranking["accuracy"]])
    for side in (axes, means):
        side.tick_params(axis="y", length=0)
        side.spines[["left", "right"]].set_visible(False)
    add_legend(
        figure, swatches(colours, colours.values()), "Accuracy cluster within the species (C1 is the best)"
    )
    explain_marks(figure, species)
    return figure
