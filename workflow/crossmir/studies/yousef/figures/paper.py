"""Yousef Figures 1 and 2 and the learning curve, with a panel for each protocol."""

from collections.abc import Iterator
from itertools import cycle, product

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, NullFormatter, ScalarFormatter

from crossmir.studies.report.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    RULE,
    SKY,
    VERMILION,
    add_legend,
    new_figure,
    panel_grid,
    styled,
)
from crossmir.studies.yousef.design import CHANCE, INFORMATION, PUBLISHED, STRICT
from crossmir.studies.yousef.learning_curve import ABOUT_100, ENOUGH, SIZES

TITLES = {STRICT: "Strict", PUBLISHED: "Published style (optimistic)"}
TOP_RANKS = 100
LOG_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def _protocol_panels(figure: Figure, table: pd.DataFrame) -> Iterator[tuple[Axes, pd.DataFrame]]:
    """Yield panels with a common logarithmic x axis and a common y axis, each with its protocol's rows."""
    panels = panel_grid(figure, list(TITLES.values()), len(TITLES))
    panels[1].sharex(panels[0])
    panels[1].sharey(panels[0])
    for axes, protocol in zip(panels, TITLES, strict=True):
        axes.set_xscale("log")
        axes.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
        axes.xaxis.set_major_locator(FixedLocator(LOG_TICKS))
        axes.grid(axis="y")
        yield axes, table[table["protocol"] == protocol]


@styled()
def draw_it_share(ranking: pd.DataFrame) -> Figure:
    """Draw the share of information-theoretic features among the top ranked, for each comparison."""
    figure = new_figure(9, 4)
    for axes, rows in _protocol_panels(figure, ranking):
        top = rows[rows["rank"] <= TOP_RANKS]
        shares = top.pivot(index="rank", columns=["positive", "negative"], values="it_share")
        each, *_ = axes.plot(shares, color=SKY, lw=0.8, alpha=0.7, label="One comparison")
        (mean,) = axes.plot(shares.mean(axis=1), color=INK, lw=2, label="Mean")
        overall = 100 * (rows["family"] == INFORMATION).mean()
        chance = axes.axhline(overall, color=VERMILION, ls="--", lw=1, label="Share among all features")
        axes.set(xlabel="Number of top-ranked features", ylabel="IT features among them (%)")
        axes.set(xlim=(1, TOP_RANKS), ylim=(-2, 102))
    add_legend(figure, [each, mean, chance], "k-mers and IT features, ranked by information gain")
    return figure


@styled()
def draw_size_effect(measures: pd.DataFrame) -> Figure:
    """Draw accuracy, averaged over the feature sets, against the hairpins of the negative taxon."""
    figure = new_figure(10, 4.8)
    keys = ["protocol", "positive", "negative", "in_mean", "clade"]
    values = ["negative_hairpins", "accuracy", "accuracy_sd"]
    points = (
        measures.fillna({"clade": "Single species"}).groupby(keys, sort=False)[values].mean().reset_index()
    )
    colours = dict(zip(points["clade"].unique(), cycle([BLUE, VERMILION, GREEN, ORANGE, PURPLE])))
    for axes, rows in _protocol_panels(figure, points):
        for row in rows.itertuples():
            place, colour = (row.negative_hairpins, row.accuracy), colours[row.clade]
            axes.errorbar(*place, row.accuracy_sd, color=colour, lw=0.7, alpha=0.45)
            axes.plot(
                *place, "o" if row.in_mean else "D", color=colour, ms=5 if row.in_mean else 7, mec="white"
            )
            if row.negative_hairpins == rows["negative_hairpins"].min():
                axes.annotate(row.negative, place, (5, 3), textcoords="offset points", size=8)
        axes.axhline(CHANCE, color=MUTED, ls="--", lw=0.8)
        axes.margins(x=0.1)
        axes.set(xlabel="Non-redundant hairpins", ylabel="Accuracy (%), with the SD between rounds")
    axes.set_ylim(top=102)
    handles = [
        Line2D([], [], ls="", marker="o", color=colour, label=name) for name, colour in colours.items()
    ]
    if not points["in_mean"].all():
        handles.append(Line2D([], [], ls="", marker="D", color=MUTED, label="Pooled clade"))
    add_legend(figure, handles, f"Against {', '.join(points['positive'].unique())}")
    return figure


@styled()
def draw_learning_curves(curves: pd.DataFrame) -> Figure:
    """Draw each comparison's accuracy against the hairpins per taxon, and mark where they are enough."""
    figure = new_figure(10, 4.8)
    several = curves["positive"].nunique() > 1
    curves = curves.assign(pair=(curves["positive"] + " against " if several else "") + curves["negative"])
    # Where a comparison can be judged, those that cannot recede.
    judged = curves.dropna(subset="needed")
    named = (judged if len(judged) else curves)["pair"].unique()
    looks = product(["-", "--", ":"], [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY])
    styles = dict(zip(named, cycle(looks)))
    for axes, rows in _protocol_panels(figure, curves):
        axes.axvspan(*ABOUT_100, color=RULE, alpha=0.4, lw=0)
        accuracies = rows[list(map(str, SIZES))].to_numpy(float)
        for pair, needed, curve in zip(rows["pair"], rows["needed"], accuracies, strict=True):
            if pair in styles:
                line, colour = styles[pair]
                axes.plot(SIZES, curve, ls=line, marker=".", color=colour, lw=1.4, ms=4, zorder=3)
                enough = CHANCE + ENOUGH * (curve[-1] - CHANCE)
                axes.plot(needed, enough, "D", color=colour, ms=7, mec="white", zorder=4)
            else:
                axes.plot(SIZES, curve, color=MUTED, lw=0.6, alpha=0.6)
        axes.axhline(CHANCE, color=MUTED, ls="--", lw=0.8)
        axes.set(xlabel="Hairpins per taxon", ylabel="Accuracy on k-mers (%)", xlim=(10, 1000))
    handles = [Line2D([], [], ls=line, color=colour, label=pair) for pair, (line, colour) in styles.items()]
    if len(named) < curves["pair"].nunique():
        handles.append(Line2D([], [], color=MUTED, lw=0.6, label="The others"))
    if len(judged):
        handles.append(Line2D([], [], ls="", marker="D", color=MUTED, label="Hairpins needed"))
    title = "Comparison" if several else f"{curves['positive'].iloc[0]} against"
    figure.legend(handles=handles, title=title, loc="outside right upper", alignment="left", handlelength=2.2)
    return figure
