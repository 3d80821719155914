"""The accuracy of all pairs of species, with the tree that it implies beside the taxonomy."""

import numpy as np
import pandas as pd
from Bio.Phylo.BaseTree import Clade
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from crossmir.studies.report.style import INK, MUTED, SEQUENTIAL, SKY, add_colour_bar, new_figure, styled
from crossmir.studies.yousef.design import CHANCE

Places = dict[Clade, tuple[float, float]]


@styled()
def draw_pair_trees(matrix: pd.DataFrame, implied: Clade, taxonomy: Clade) -> Figure:
    """Draw the matrix in the implied tree's order, and join each species to its place in the taxonomy."""
    # Turning branches changes neither tree, and spares the crossings that mean nothing.
    for tree, model in ((implied, taxonomy), (taxonomy, implied)) * 2:
        _turn_towards(tree, _rows(model))
    rows, true_rows = _rows(implied), _rows(taxonomy)
    figure = new_figure(12, max(4.5, 1.8 + 0.15 * len(rows)))
    heat, left, links, right = figure.subplots(1, 4, sharey=True, width_ratios=(5, 2, 1.3, 3.6))

    image = heat.imshow(
        matrix.loc[list(rows), list(rows)], cmap=SEQUENTIAL, vmin=CHANCE, vmax=100, aspect="auto"
    )
    heat.set_xticks(range(len(rows)), rows, rotation=90)
    heat.set_yticks(range(len(rows)), rows)
    heat.set_title("(a)  Accuracy of each pair")
    add_colour_bar(figure, image, [heat], "Accuracy on k-mers (%), strict protocol")

    height = max(implied.depths().values())
    _draw_tree(left, implied, rows, {node: CHANCE + height - x for node, x in implied.depths().items()})
    left.set(title="(b)  Implied tree", xlabel="Accuracy (%)", xlim=(CHANCE + height + 1, CHANCE))
    for code, row in rows.items():
        links.plot((0.36, 0.64), (row, true_rows[code]), color=SKY, lw=0.8)
        links.text(0, row, code, va="center", size=8)
        links.text(1, true_rows[code], code, va="center", ha="right", size=8)
    links.set_xlim(0, 1)
    levels = {node: _level(node) for node in taxonomy.find_clades()}
    _name_nodes(right, _draw_tree(right, taxonomy, true_rows, levels))
    right.set_title("(c)  NCBI taxonomy")
    right.set_xlim(0, 1.15 * right.get_xlim()[1])
    left.spines["left"].set_visible(False)
    left.tick_params(left=False)
    links.set_axis_off()
    right.set_axis_off()
    return figure


def _rows(tree: Clade) -> dict[str, int]:
    return {leaf.name: row for row, leaf in enumerate(tree.get_terminals())}


def _turn_towards(tree: Clade, rows: dict[str, int]) -> None:
    for node in tree.get_nonterminals():
        node.clades.sort(key=lambda child: np.mean([rows[leaf.name] for leaf in child.get_terminals()]))


def _level(node: Clade) -> float:
    return max((_level(child) + 1 for child in node), default=0)


def _draw_tree(axes: Axes, tree: Clade, rows: dict[str, int], x: dict[Clade, float]) -> Places:
    """Draw a tree's branches and return where its nodes are, children before parents."""
    places: Places = {}
    for node in tree.find_clades(order="postorder"):
        heights = [places[child][1] for child in node] or [rows[node.name]]
        places[node] = (x[node], (heights[0] + heights[-1]) / 2)
        for child in node:
            start, height = places[child]
            axes.plot((start, x[node], x[node]), (height, height, heights[0]), color=INK, lw=0.8)
    return places


def _name_nodes(axes: Axes, places: Places) -> None:
    """Name the nodes of three leaves or more, from the root down, wherever there is room."""
    box = {"facecolor": "white", "edgecolor": "none", "pad": 0.3, "alpha": 0.85}
    label_width = max(x for x, _ in places.values()) / 3
    taken: list[tuple[float, float]] = []
    for node, (x, y) in reversed(places.items()):
        free = all(abs(x - other_x) > label_width or abs(y - other_y) > 0.7 for other_x, other_y in taken)
        if node.name and node.count_terminals() >= 3 and free:
            taken.append((x, y))
            axes.annotate(
                node.name, (x, y), (2, 2.5), textcoords="offset points", size=6.5, color=MUTED, bbox=box
            )
