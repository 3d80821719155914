"""Added methods beside the paper's classifiers: the difference in accuracy from a baseline, and AUROC."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from crossmir.studies.lopes.figures.rankings import label_classifier_rows
from crossmir.studies.lopes.figures.species_axes import explain_marks
from crossmir.studies.lopes.methods.comparison import ADDED
from crossmir.studies.report.style import (
    INK,
    MUTED,
    RULE,
    add_legend,
    cluster_colours,
    new_figure,
    panel_grid,
    styled,
    swatches,
)


@styled()
def draw_methods(methods: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw a panel for each scope, with the rows in the order of the first."""
    scopes, names = methods["scope"].unique(), methods["method"].unique().tolist()
    colours = cluster_colours(methods["cluster"].max(), "C")
    figure = new_figure(2 + 4.4 * len(scopes), 2.4 + 0.175 * len(names))
    panels = panel_grid(figure, [scope.capitalize() for scope in scopes], len(scopes))
    for axes, scope in zip(panels, scopes, strict=True):
        rows = methods[methods["scope"] == scope].set_index("method").loc[names].reset_index()
        _draw_differences(axes, rows, list(colours.values()))
        _list_measures(axes, rows)
    add_legend(figure, swatches(colours, colours.values()), "Cluster of mean accuracy (C1 is the best)")
    explain_marks(figure, species)
    return figure


def _draw_differences(axes: Axes, rows: pd.DataFrame, colours: list[str]) -> None:
    for row in rows.index[rows["kind"] == ADDED]:
        axes.axhspan(row - 0.5, row + 0.5, color=RULE, linewidth=0, zorder=0)
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.hlines(rows.index, rows["low"], rows["high"], color=INK, linewidth=0.9)
    fills = [colours[min(cluster, len(colours)) - 1] for cluster in rows["cluster"]]
    axes.scatter(rows["difference"], rows.index, s=18, c=fills, edgecolors=INK, linewidths=0.5, zorder=3)
    axes.set_xlabel(f"Accuracy less that of {rows['baseline'][0]} (points)")
    axes.grid(axis="x")
    label_classifier_rows(axes, rows["method"].tolist())
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def _list_measures(axes: Axes, rows: pd.DataFrame) -> None:
    columns = {"accuracy": "Acc.", "auroc": "AUROC", "average_precision": "AP"}
    for number, (column, heading) in enumerate(columns.items(), 1):
        texts = [heading, *(f"{value:.1f}" for value in rows[column])]
        weights = ["normal", *("bold" if kind == ADDED else "normal" for kind in rows["kind"])]
        for row, (text, weight) in enumerate(zip(texts, weights, strict=True), -1):
            axes.annotate(
                text,
                (1, row),
                (34 * number - 14, 0),
                xycoords=axes.get_yaxis_transform(),
                textcoords="offset points",
                ha="center",
                va="center",
                fontsize=8,
                fontweight=weight,
            )
