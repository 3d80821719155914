"""Figures of the experiments that put Lopes 2016 on trial. Each takes its table and the species."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from crossmir.studies.lopes.classifiers import split_name
from crossmir.studies.lopes.figures.rankings import label_classifier_rows
from crossmir.studies.lopes.figures.species_axes import (
    explain_marks,
    label_species_rows,
    name_groups,
    species_inches,
)
from crossmir.studies.lopes.figures.transfer import KINSHIP_MARKERS
from crossmir.studies.report.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    RULE,
    add_legend,
    new_figure,
    styled,
)

LEARNER_MARKERS = {"SVM": ("o", BLUE), "RF": ("s", GREEN), "J48": ("^", ORANGE), "": ("D", PURPLE)}


@styled()
def draw_beside_paper(table: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw each species' top-cluster accuracy, ours and the paper's."""
    figure = new_figure(7.5, 1.4 + 1.2 * species_inches(species))
    axes, rows = figure.add_subplot(), np.arange(len(table))
    axes.hlines(rows, table["top"], table["paper_top"], color=RULE, lw=2.5, zorder=1)
    axes.plot(table["paper_top"], rows, "D", color=ORANGE, ms=4, label="Lopes et al. 2016")
    axes.plot(table["top"], rows, "o", color=BLUE, ms=4.5, label="this run")
    add_legend(figure, axes.lines, "")
    axes.set_xlabel("Mean accuracy of the species' top cluster (%)")
    axes.grid(axis="x")
    label_species_rows(axes, species)
    name_groups(axes, species)
    explain_marks(figure, species)
    return figure


@styled()
def draw_controls(table: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw a row of species for each control, with their mean."""
    figure = new_figure(8, 4.6)
    axes, labels = figure.add_subplot(), []
    for row, ((control, features), results) in enumerate(table.groupby(["control", "features"], sort=False)):
        spread, mean = np.linspace(-0.22, 0.22, len(results)), results["accuracy"].mean()
        axes.plot(results["accuracy"], row + spread, "o", color=BLUE, ms=3, alpha=0.55, mew=0)
        axes.vlines(mean, row - 0.35, row + 0.35, color=INK, lw=1.8)
        axes.text(1.01, row, f"{mean:.1f}", transform=axes.get_yaxis_transform(), va="center", fontsize=8)
        labels.append(f"{features}: {control}")
    axes.axvline(50, color=MUTED, lw=0.8, ls="--")
    label_classifier_rows(axes, labels)
    axes.set(xlabel="Accuracy within the species (%)", xlim=(None, 100))
    axes.grid(axis="x")
    explain_marks(figure, species)
    return figure


@styled()
def draw_homology(table: pd.DataFrame, species: pd.DataFrame, classifiers: Sequence[str]) -> Figure:
    """Draw what the related test hairpins add, for some classifiers and each degree of kinship."""
    measures = {
        "accuracy_without_relatives": "Accuracy without\nrelated hairpins (%)",
        "change": "Change from\nremoving them (points)",
        "sensitivity_gain_same_hairpin": "A hairpin's gain from a\nrelative in training (points)",
    }
    figure = new_figure(9, 2.4 + 0.3 * len(classifiers))
    panels = figure.subplots(1, len(measures), sharey=True)
    for axes, (measure, label) in zip(panels, measures.items(), strict=True):
        for degree, rows in table.groupby("kinship", sort=False):
            marker, colour = KINSHIP_MARKERS[degree]
            values = rows.set_index("classifier").loc[list(classifiers), measure]
            name = f"{degree} ({rows['percent_real_removed'].iloc[0]:.1f} %)"
            axes.plot(values, range(len(values)), marker, color=colour, ms=5, label=name)
        axes.set_xlabel(label)
        axes.grid()
    add_legend(figure, panels[0].lines, "Kinship of training and test species (real test hairpins removed)")
    for axes in panels[1:]:
        axes.axvline(0, color=MUTED, lw=0.8)
    label_classifier_rows(panels[0], list(classifiers))
    explain_marks(figure, species)
    return figure


@styled()
def draw_costs(table: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw each feature set's cost beside its classifiers' accuracy, the cheapest first."""
    costs = table.groupby("feature_set")["ms_per_hairpin"].first().sort_values()
    rows = table["feature_set"].map({name: row for row, name in enumerate(costs.index)})
    figure = new_figure(8.5, 4.8)
    time_axes, accuracy_axes = figure.subplots(1, 2, sharey=True)
    bars = time_axes.barh(range(len(costs)), costs, color=RULE, log=True)
    time_axes.bar_label(bars, [f"{cost:.2g}" for cost in costs], padding=3, fontsize=8)
    time_axes.set_xlabel("Time to compute the features (ms per hairpin)")
    time_axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    time_axes.margins(x=0.12)
    learners = table["classifier"].map(lambda name: split_name(name)[1])
    for learner, (marker, colour) in LEARNER_MARKERS.items():
        chosen, label = learners == learner, learner or "all three"
        accuracy_axes.plot(table["accuracy"][chosen], rows[chosen], marker, color=colour, ms=5, label=label)
    accuracy_axes.set_xlabel("Mean accuracy within species (%)")
    accuracy_axes.grid()
    label_classifier_rows(time_axes, costs.index.tolist())
    add_legend(figure, accuracy_axes.lines, "Learner")
    explain_marks(figure, species)
    return figure


def draw_check(name: str, table: pd.DataFrame, species: pd.DataFrame, featured: Sequence[str]) -> Figure:
    """Draw one of the figures above by its file's name."""
    if name == "homology":
        return draw_homology(table, species, list(dict.fromkeys([*featured, "FS4-RF", "FS5-RF", "Ewv24"])))
    return {"paper": draw_beside_paper, "controls": draw_controls, "cost": draw_costs}[name](table, species)
