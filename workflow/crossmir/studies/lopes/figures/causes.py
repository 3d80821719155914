"""Figures of the experiments on what lies behind the accuracies. Each takes its table and the species."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator

from crossmir.studies.lopes.classifiers import split_name
from crossmir.studies.lopes.figures.checks import LEARNER_MARKERS
from crossmir.studies.lopes.figures.marks import marked_codes
from crossmir.studies.lopes.figures.rankings import label_classifier_rows
from crossmir.studies.lopes.figures.species_axes import explain_marks, label_species_rows
from crossmir.studies.report.style import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    RULE,
    add_legend,
    new_figure,
    panel_grid,
    styled,
)

_PLAIN_NUMBERS = FuncFormatter(lambda value, _: f"{value:g}")


def _draw_pairs(axes: Axes, table: pd.DataFrame, labels: Mapping[str, str]) -> None:
    """Join the values of two columns in each row."""
    rows, (first, second) = np.arange(len(table)), labels
    axes.hlines(rows, table[first], table[second], color=RULE, lw=2.5, zorder=1)
    axes.plot(table[first], rows, "D", color=ORANGE, ms=4, label=labels[first])
    axes.plot(table[second], rows, "o", color=BLUE, ms=4.5, label=labels[second])
    axes.grid(axis="x")


@styled()
def draw_confirmed(table: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw a row for each species, the least confirmed first: that share, and three pairs of accuracies."""
    table = table.sort_values("percent_confirmed", kind="stable")
    species = species.set_index("species").loc[table["species"]].reset_index()
    comparisons = {
        "The study": ("Accuracy of the top cluster (%)", {"paper_top": "paper", "top": "this run"}),
        "Its test hairpins": (
            "Sensitivity, mean of 24 (%)",
            {"sensitivity_other": "other", "sensitivity_confirmed": "confirmed"},
        ),
        "Refitted": (
            "Accuracy, mean of 24 (%)",
            {"accuracy_unselected": "unselected", "accuracy_confirmed": "confirmed"},
        ),
    }
    figure = new_figure(10, 1.8 + 0.2 * len(table))
    panels = panel_grid(figure, ["In MirGeneDB", *comparisons], columns=4)
    panels[0].barh(range(len(table)), table["percent_confirmed"], color=MUTED, height=0.6)
    panels[0].set(xlabel="Real hairpins confirmed (%)", xlim=(0, 100))
    for axes, (measure, labels) in zip(panels[1:], comparisons.values(), strict=True):
        _draw_pairs(axes, table, labels)
        axes.set_xlabel(measure)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4, ncols=2, fontsize=8)
    for axes in panels:
        label_species_rows(axes, species)
    explain_marks(figure, species)
    return figure


@styled()
def draw_triplets(table: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw each variant's gain in accuracy, and its top cluster beside the paper's."""
    sets, learners = zip(*map(split_name, table["classifier"]), strict=True)
    table = table.assign(feature_set=sets, learner=learners).sort_values("feature_set", kind="stable")
    counted = ("; " + table["counted"]).where(table["feature_set"] == "FS4", "")
    numbers, labels = pd.factorize(table["feature_set"] + ": negatives " + table["negatives"] + counted)
    figure = new_figure(9.5, 1.5 + 0.3 * len(labels))
    gain_axes, top_axes = figure.subplots(1, 2, sharey=True)
    for shift, learner in zip((-0.22, 0, 0.22), dict.fromkeys(learners), strict=True):
        chosen = (table["learner"] == learner).to_numpy()
        own, rows, (marker, colour) = table[chosen], numbers[chosen] + shift, LEARNER_MARKERS[learner]
        gain_axes.hlines(rows, own["low"], own["high"], color=colour, lw=1)
        gain_axes.plot(own["gain"], rows, marker, color=colour, ms=4, label=learner)
        top_axes.plot(own["top"] - own["paper_top"], rows, marker, color=colour, ms=4)
    add_legend(figure, gain_axes.lines, "Learner")
    gain_axes.set_xlabel("Mean accuracy, less the study's (points)")
    top_axes.set_xlabel("Top cluster, less the paper's (points)")
    blocks = table.assign(row=numbers).groupby(["feature_set", "negatives"])["row"].min()
    for axes in gain_axes, top_axes:
        axes.axvline(0, color=MUTED, lw=0.8)
        axes.tick_params(axis="y", length=0)
        for row in blocks:
            axes.axhline(row - 0.5, color=RULE, lw=0.6)
    label_classifier_rows(gain_axes, labels.tolist())
    explain_marks(figure, species)
    return figure


@styled()
def draw_stem_loops(table: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw a column for each genome: its rate of false calls beside the study's, recall, and precision."""
    paper_sets = table["classifier"].str.fullmatch(r"(FS\d|SELECT)-\w+")
    table = table[paper_sets | table["classifier"].str.contains("24")]
    codes, classifiers = table["species"].unique(), table["classifier"].unique().tolist()
    measures = {
        "false_positive_rate": ("Negatives called real (%)", "study_false_positive_rate"),
        "recall": ("Genes found (%)", "study_sensitivity"),
        "precision": ("Calls that are known genes (%)", None),
    }
    figure = new_figure(max(1.4 + 2.2 * len(codes), 7), 1 + len(measures) * (0.6 + 0.15 * len(classifiers)))
    panels = figure.subplots(len(measures), len(codes), sharex="row", sharey=True, squeeze=False)
    for column, code in zip(panels.T, codes, strict=True):
        column[0].set_title(marked_codes(species)[code])
        cuts = list(table[table["species"] == code].groupby("cut", sort=False))
        for axes, (measure, (label, in_study)) in zip(column, measures.items(), strict=True):
            rows = range(len(classifiers))
            if in_study:
                axes.plot(cuts[0][1][in_study], rows, "|", color=INK, ms=7, mew=1.4, label="the study's test")
            for (cut, own), style in zip(cuts, (("o", BLUE), ("D", ORANGE)), strict=True):
                axes.plot(own[measure], rows, style[0], color=style[1], ms=3.5, label=f"genome, cut {cut}")
            axes.set_xlabel(label)
            axes.tick_params(axis="y", length=0)
            axes.grid()
    panels[-1, 0].set_xscale("log")
    low, high = panels[-1, 0].get_xlim()
    if high < 100 * low:  # powers of ten alone may give a single tick
        panels[-1, 0].xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    panels[-1, 0].xaxis.set_major_formatter(_PLAIN_NUMBERS)
    panels[-1, 0].minorticks_off()
    label_classifier_rows(panels[0, 0], classifiers)
    add_legend(figure, panels[0, 0].lines, "")
    explain_marks(figure, species[species["species"].isin(codes)])
    return figure
