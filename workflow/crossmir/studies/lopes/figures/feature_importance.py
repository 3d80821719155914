"""Lopes Figures 4 and 5: the relative importance (RFI) of features in each species."""

import matplotlib as mpl
import pandas as pd
from matplotlib.colors import BoundaryNorm, Normalize
from matplotlib.figure import Figure

from crossmir.studies.lopes.figures.species_axes import (
    draw_species_matrix,
    explain_marks,
    group_spans,
    label_species_rows,
    name_groups,
    print_cell_values,
    species_inches,
    species_matrix,
)
from crossmir.studies.report.style import INK, SEQUENTIAL, add_colour_bar, new_figure, styled

SHOWN_FEATURES = 30
RFI_BREAKS = (0, 5, 20, 60, 85, 95, 100)  # the paper's


@styled()
def draw_importance_correlation(correlation: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw the correlation of RFI between every two species."""
    side = 1.15 * species_inches(species)
    figure = new_figure(max(side + 1.8, 4.5), side + 1.5)
    axes = figure.add_subplot()
    matrix = species_matrix(correlation, "species", "other_species", "correlation", species)
    image = draw_species_matrix(axes, matrix, species, SEQUENTIAL, Normalize(vmax=1))
    print_cell_values(axes, image, matrix, digits=2)
    name_groups(axes, species)
    add_colour_bar(figure, image, [axes], "Pearson correlation of relative feature importance")
    explain_marks(figure, species)
    return figure


@styled()
def draw_importance(importance: pd.DataFrame, ranking: pd.DataFrame, species: pd.DataFrame) -> Figure:
    """Draw the RFI of the first features of the ranking in each species, with a dot on its leading one."""
    features = ranking["feature"].head(SHOWN_FEATURES)
    table = importance.pivot(index="species", columns="feature", values="relative_importance")
    matrix = table.loc[species["species"], features].to_numpy()
    figure = new_figure(8.5, 1.1 * species_inches(species) + 2.2)
    axes = figure.add_subplot()
    colours = mpl.colormaps["Blues"]
    norm = BoundaryNorm(RFI_BREAKS, colours.N)
    image = axes.imshow(matrix, cmap=colours, norm=norm, aspect="auto", interpolation="none")
    rows, columns = (matrix == 100).nonzero()
    axes.plot(columns, rows, "o", color="white", ms=3)
    for _, start, _ in group_spans(species)[1:]:
        axes.axhline(start, color=INK, lw=0.7)
    label_species_rows(axes, species)
    name_groups(axes, species)
    axes.set_xticks(range(len(features)), features, rotation=90, family="monospace")
    axes.set_xlabel("Feature, by decreasing mean over species")
    axes.spines[:].set_visible(True)
    add_colour_bar(figure, image, [axes], "Relative importance (a dot marks the species' leading feature)")
    explain_marks(figure, species)
    return figure
