"""Axes that list the species in taxonomic order, with their groups and marks."""

from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.patches import Rectangle

from crossmir.studies.lopes.figures.marks import marked_codes, marks_legend
from crossmir.studies.report.style import INK, MUTED, add_footnote, ink_on

ROW_INCHES = 0.118  # the least that keeps neighbouring labels apart
FEW_SPECIES = 10  # up to here there is room for a number in each cell, and for upright labels


def species_inches(species: pd.DataFrame) -> float:
    """Return the length of an axis that lists the species."""
    return max(ROW_INCHES * len(species), min(0.42 * len(species), 3.4), 1.8)


def group_spans(species: pd.DataFrame) -> list[tuple[str, float, float]]:
    """Return each run of species of one group: its name and its two edges on the axis."""
    spans, start = [], -0.5
    for group, members in groupby(species["group"]):
        stop = start + len(list(members))
        spans.append((group, start, stop))
        start = stop
    return spans


def label_species_rows(axes: Axes, species: pd.DataFrame) -> None:
    """List the species down the left edge, the first on top."""
    axes.set_yticks(range(len(species)), marked_codes(species).values())
    axes.set_ylim(len(species) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, pad=2)


def name_groups(axes: Axes, species: pd.DataFrame) -> None:
    """Bracket and name each group's rows at the right edge."""
    edge = axes.get_yaxis_transform()
    for group, start, stop in group_spans(species):
        axes.plot([1.015] * 2, [start + 0.2, stop - 0.2], transform=edge, clip_on=False, color=MUTED, lw=1)
        axes.text(1.03, (start + stop) / 2, group, transform=edge, va="center", fontsize=8, color=MUTED)


def explain_marks(figure: Figure, species: pd.DataFrame) -> None:
    """Add the legend of the species' marks as a footnote."""
    add_footnote(figure, "\n".join(marks_legend(species)))


def species_matrix(
    pairs: pd.DataFrame, rows: str, columns: str, value: str, species: pd.DataFrame
) -> np.ndarray:
    """Arrange one value of a table of species pairs as a square, in display order."""
    codes = species["species"]
    return pairs.pivot(index=rows, columns=columns, values=value).loc[codes, codes].to_numpy()


def draw_species_matrix(
    axes: Axes, matrix: np.ndarray, species: pd.DataFrame, colours: Colormap | str, norm: Normalize
) -> AxesImage:
    """Draw a species by species heat map, with a frame around the pairs within each group."""
    image = axes.imshow(matrix, cmap=colours, norm=norm, aspect="auto", interpolation="none")
    label_species_rows(axes, species)
    rotation = 90 * (len(species) > FEW_SPECIES)
    axes.set_xticks(range(len(species)), marked_codes(species).values(), rotation=rotation)
    axes.tick_params(axis="x", length=0, pad=2)
    axes.spines[:].set_visible(False)
    edges, extent = np.arange(len(species) - 1) + 0.5, (-0.5, len(species) - 0.5)
    for draw_lines in (axes.hlines, axes.vlines):
        draw_lines(edges, *extent, color="white", lw=0.4, alpha=0.5)
    for _, start, stop in group_spans(species):
        side = stop - start
        axes.add_artist(
            Rectangle((start, start), side, side, fill=False, ec=INK, lw=1.3, zorder=3, clip_on=False)
        )
    return image


def print_cell_values(axes: Axes, image: AxesImage, values: np.ndarray, digits: int) -> None:
    """Write a number in each cell of a heat map, if there is room."""
    if len(values) > FEW_SPECIES:
        return
    backgrounds = image.to_rgba(np.asarray(image.get_array()))
    for (row, column), value in np.ndenumerate(values):
        colour = ink_on(tuple(backgrounds[row, column]))
        axes.text(column, row, f"{value:.{digits}f}", ha="center", va="center", fontsize=8, color=colour)
