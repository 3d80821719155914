"""Lopes Figures 2, 3 and S1: classifiers trained on one species and tested on another."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, ListedColormap, Normalize
from matplotlib.figure import Figure

from crossmir.errors import DataError
from crossmir.studies.lopes.figures.rankings import label_classifier_rows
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
    GREEN,
    INK,
    ORANGE,
    SEQUENTIAL,
    add_colour_bar,
    add_legend,
    cluster_colours,
    new_figure,
    panel_grid,
    styled,
    swatches,
)

CLUSTER_LEGENDS = {
    "train_species_cluster": "Cluster of the training species within each column (c1 trains best)",
    "test_species_cluster": "Cluster of the test species within each row (c1 is the easiest)",
}
KINSHIP_MARKERS = {
    "same species": ("o", INK),
    "same group": ("s", BLUE),
    "same kingdom": ("^", GREEN),
    "other kingdom": ("D", ORANGE),
}


@styled()
def draw_transfer(
    pairs: pd.DataFrame, species: pd.DataFrame, classifiers: Sequence[str], value: str
) -> Figure:
    """Draw a panel per classifier, coloured by `value`: ``accuracy`` or one of the two cluster columns."""
    known = pairs["classifier"].unique().tolist()
    if not classifiers or not set(classifiers) <= set(known):
        raise DataError(f"cannot draw the classifiers {list(classifiers)}: choose from {', '.join(known)}")
    pairs = pairs[pairs["classifier"].isin(classifiers)]
    columns, side = min(2, len(classifiers)), species_inches(species)
    rows = -(-len(classifiers) // columns)
    figure = new_figure(max(columns * (side + 0.6) + 1.2, 5), rows * (side + 0.8) + 0.9)
    panels = panel_grid(figure, classifiers, columns)

    colours: Colormap | str
    if value == "accuracy":
        colours, norm = SEQUENTIAL, Normalize(pairs[value].min(), pairs[value].max())
        add_colour_bar(figure, ScalarMappable(norm, colours), panels, "Mean accuracy (%)")
    else:
        palette = cluster_colours(pairs[value].max(), "c")
        colours, norm = ListedColormap(list(palette.values())), Normalize(0.5, len(palette) + 0.5)
        add_legend(figure, swatches(palette, palette.values()), CLUSTER_LEGENDS[value])

    for number, (axes, classifier) in enumerate(zip(panels, classifiers, strict=True)):
        own = pairs[pairs["classifier"] == classifier]
        shades, accuracy = (
            species_matrix(own, "train_species", "test_species", name, species)
            for name in (value, "accuracy")
        )
        print_cell_values(axes, draw_species_matrix(axes, shades, species, colours, norm), accuracy, digits=0)
        axes.set(xlabel="Test species", ylabel="" if number % columns else "Training species")
        if number % columns == columns - 1 or axes is panels[-1]:
            name_groups(axes, species)
    explain_marks(figure, species)
    return figure


@styled()
def draw_kinship(kinship: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw each classifier's change in accuracy and share of top clusters, by the species' kinship."""
    measures = {
        "change": "Accuracy against training on the test species (points)",
        "percent_in_top_cluster": "Pairs with the training species in c1 (%)",
    }
    rows = {classifier: row for row, classifier in enumerate(kinship["classifier"].unique())}
    figure = new_figure(8.5, 1.5 + 0.17 * len(rows))
    panels = figure.subplots(1, len(measures), sharey=True)
    for axes, (measure, label) in zip(panels, measures.items(), strict=True):
        for degree, table in kinship.groupby("kinship", sort=False):
            marker, colour = KINSHIP_MARKERS[degree]
            axes.plot(
                table[measure],
                table["classifier"].map(rows),
                marker,
                color=colour,
                ms=5,
                mfc="none",
                mew=1.1,
                label=degree,
            )
        axes.set_xlabel(label)
        axes.tick_params(axis="y", length=0)
        axes.grid()
    label_classifier_rows(panels[0], list(rows))
    add_legend(figure, panels[0].lines, "Kinship of training and test species")
    explain_marks(figure, species)
    return figure
