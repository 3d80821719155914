"""Lopes Figures 6 and 7: which of the three learners misclassify the same hairpins."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib_venn import venn3
from matplotlib_venn.layout.venn3 import DefaultLayoutAlgorithm

from crossmir.studies.lopes.classifiers import LEARNERS
from crossmir.studies.lopes.figures.species_axes import (
    explain_marks,
    group_spans,
    label_species_rows,
    name_groups,
    species_inches,
)
from crossmir.studies.lopes.shared_errors import ERRORS
from crossmir.studies.report.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    SKY,
    YELLOW,
    add_legend,
    ink_on,
    new_figure,
    panel_grid,
    styled,
    swatches,
)

COLOURS = dict(zip(ERRORS, (SKY, YELLOW, PURPLE, GREEN, BLUE, ORANGE, INK), strict=True))
BAR_SETS = ("FS1", "FS6", "SELECT")  # the panels of the paper's two figures
VENN_SETS = ("FS1", "FS6", "FS7", "SELECT")


@styled()
def draw_error_shares(errors: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw how each species' errors divide into e1 to e7, with their number at the end of the bar."""
    figure = new_figure(10.5, 1.15 * species_inches(species) + 1.8)
    panels = panel_grid(figure, BAR_SETS, len(BAR_SETS))
    rows = range(len(species))
    for axes, feature_set in zip(panels, BAR_SETS, strict=True):
        table = errors[errors["feature_set"] == feature_set].pivot(index="species", columns="error")
        table = table.loc[species["species"]]
        shares = table["percent_of_errors"].fillna(0)
        starts = shares.cumsum(axis=1) - shares
        for error, colour in COLOURS.items():
            axes.barh(rows, shares[error], left=starts[error], height=0.82, color=colour, in_layout=False)
        for row, count in enumerate(table["count"].sum(axis=1)):
            axes.text(112, row, str(count), ha="right", va="center", fontsize=7, color=MUTED, in_layout=False)
        for _, start, _ in group_spans(species)[1:]:
            axes.axhline(start, color=INK, lw=0.6)
        label_species_rows(axes, species)
        axes.set(xlim=(0, 113), xticks=range(0, 101, 25), xlabel="Share of errors (%), and their number")
        axes.spines["left"].set_visible(False)
        axes.spines["bottom"].set_bounds(0, 100)
    name_groups(panels[-1], species)
    labels = (f"{error}: {' + '.join(learners)}" for error, learners in ERRORS.items())
    add_legend(figure, swatches(labels, COLOURS.values()), "Hairpins misclassified by exactly these learners")
    explain_marks(figure, species)
    return figure


@styled()
def draw_error_venns(pooled: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw the errors of all species as Venn diagrams, whose areas carry no meaning."""
    figure = new_figure(8, 8.4)
    regions = {error: "".join("01"[name in who] for name in LEARNERS) for error, who in ERRORS.items()}
    equal_circles = DefaultLayoutAlgorithm(fixed_subset_sizes=(3, 3, 1.3, 3, 1.3, 1.3, 1.3))
    titles = [f"{name}, {pooled['tested'].iloc[0]:,} test hairpins" for name in VENN_SETS]
    for axes, feature_set in zip(panel_grid(figure, titles, 2), VENN_SETS, strict=True):
        # The library leaves out empty regions, so it draws a fixed diagram and the counts go in as labels.
        diagram = venn3((1,) * len(regions), LEARNERS, alpha=1, ax=axes, layout_algorithm=equal_circles)
        for row in pooled[pooled["feature_set"] == feature_set].itertuples():
            region, colour = regions[row.error], COLOURS[row.error]
            diagram.get_patch_by_id(region).set(facecolor=colour, edgecolor="white", linewidth=1.2)
            text = f"{row.error}\n{row.count:,}\n{row.percent_of_tested:.1f} %"
            diagram.get_label_by_id(region).set(text=text, color=ink_on(colour), fontsize=8.5)
    explain_marks(figure, species)
    return figure
