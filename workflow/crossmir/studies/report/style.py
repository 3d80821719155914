"""The look that all figures share. Every palette can be told apart with red-green colour blindness."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.typing import ColorType

INK, MUTED, RULE = "#1c2430", "#5b6573", "#d5dae1"
# The palette of Okabe and Ito (2008).
BLUE, SKY, GREEN, YELLOW = "#0072b2", "#56b4e9", "#009e73", "#f0e442"
ORANGE, VERMILION, PURPLE = "#e69f00", "#d55e00", "#cc79a7"
SEQUENTIAL = "viridis"
# Blue for the top cluster, then oranges that darken as accuracy falls.
CLUSTER_COLOURS = ("#3b8bc4", "#fdeeb3", "#fec965", "#f7942e", "#d5580b", "#8c2d04")
PNG_DPI = 170

STYLE = {
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.07,
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,  # species and groups are named by users
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "legend.frameon": False,
    "legend.handlelength": 1.2,
    "legend.columnspacing": 1.4,
    "pdf.fonttype": 42,  # journals ask for text that stays text
}


@contextmanager
def styled() -> Iterator[None]:
    """Decorate a function that draws a figure; Matplotlib's own settings are left as they were."""
    with mpl.rc_context(STYLE):  # type: ignore[arg-type]
        yield


def new_figure(width: float, height: float) -> Figure:
    """Return an empty figure of a size in inches, which needs neither pyplot nor a display."""
    return Figure(figsize=(width, height), dpi=PNG_DPI, layout="constrained")


def panel_grid(figure: Figure, titles: Sequence[str], columns: int) -> list[Axes]:
    """Add titled panels row by row, lettered if there are several."""
    rows = -(-len(titles) // columns)
    panels = [figure.add_subplot(rows, columns, number + 1) for number in range(len(titles))]
    for number, (axes, title) in enumerate(zip(panels, titles, strict=True)):
        axes.set_title(f"({chr(ord('a') + number)})  {title}" if len(titles) > 1 else title, y=1)
    return panels


def add_legend(figure: Figure, handles: Sequence[Artist], title: str) -> None:
    """Put a one-line legend above the panels."""
    figure.legend(handles=handles, title=title, loc="outside upper center", ncols=len(handles))


def add_colour_bar(figure: Figure, scale: ScalarMappable, panels: Sequence[Axes], label: str) -> None:
    """Put a short colour scale above the panels."""
    width, height = figure.get_size_inches()
    bar = figure.colorbar(
        scale,
        ax=panels,
        location="top",
        label=label,
        shrink=min(0.9, 3.5 / width),
        aspect=28,
        pad=0.18 / height,
    )
    bar.ax.spines[:].set_visible(False)


def swatches(labels: Iterable[str], colours: Iterable[ColorType]) -> list[Patch]:
    """Return legend entries for areas of colour."""
    return [Patch(facecolor=colour, label=label) for label, colour in zip(labels, colours, strict=True)]


def add_footnote(figure: Figure, text: str) -> None:
    """Put small print below the panels."""
    if text:
        figure.supxlabel(text, x=0.01, ha="left", fontsize=8, color=MUTED, wrap=True)


def cluster_colours(clusters: int, prefix: str) -> dict[str, str]:
    """Return the colours of so many clusters by their labels; the last colour also takes any further ones."""
    labels = [f"{prefix}{number + 1}" for number in range(min(clusters, len(CLUSTER_COLOURS)))]
    if clusters > len(labels):
        labels[-1] += "+"
    return dict(zip(labels, CLUSTER_COLOURS, strict=False))


def ink_on(background: ColorType) -> str:
    """Return the text colour that reads best on a background."""
    return INK if np.dot(to_rgb(background), (0.299, 0.587, 0.114)) > 0.55 else "white"


@styled()
def save_figure(figure: Figure, paths: Iterable[str | Path]) -> None:
    """Write a figure in the format of each path's suffix. The same figure always gives the same bytes."""
    for path in paths:
        figure.savefig(path, metadata={"CreationDate": None})
        figure.set_layout_engine(None)  # laying out is the larger half of the work, and once is enough
