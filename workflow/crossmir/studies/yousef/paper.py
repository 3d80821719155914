"""Our numbers beside those in the paper's text, and verdicts on its claims."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from crossmir.features.markov import MARKOV_NAMES
from crossmir.stats.intervals import Evidence, correlation_of, mean_of, share_of
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.yousef.design import FEATURE_SETS, KMERS, PROTOCOLS, PUBLISHED
from crossmir.studies.yousef.learning_curve import judge_size
from crossmir.studies.yousef.summaries import PAIR

NEGLIGIBLE = 2
"""Points of accuracy that a larger feature set may gain while k-mers still suffice."""


def beside_paper(
    published: pd.DataFrame, measures: Mapping[str, pd.DataFrame], ranking: pd.DataFrame
) -> pd.DataFrame:
    """Return each published number with ours under both protocols; ours is empty if the run lacks it."""
    results = {name: table.assign(value=table["accuracy"]) for name, table in measures.items()}
    results["fig1"] = ranking.assign(value=ranking["it_share"], in_mean=True)
    table = published[["quantity", "paper"]].copy()
    for protocol in PROTOCOLS:
        table[protocol] = [
            _our_number(row, results[row.experiment], protocol) for row in published.itertuples()
        ]
    return table.assign(difference=table[PUBLISHED] - table["paper"])


def _our_number(row: Any, results: pd.DataFrame, protocol: str) -> float:
    """Select by the row's filled columns, and average over what it leaves open."""
    chosen = results[results["protocol"] == protocol]
    if pd.isna(row.negative):
        chosen = chosen[chosen["in_mean"]]
    for column in (*PAIR, "clade", "feature_set", "rank"):
        if pd.notna(value := getattr(row, column)):
            chosen = chosen[chosen[column] == value]
    values = chosen.groupby(PAIR)["value"].mean()
    return values.max() - values.min() if row.statistic == "range" else values.agg(row.statistic)


def judge_claims(
    measures: Mapping[str, pd.DataFrame], ranking: pd.DataFrame, curves: pd.DataFrame, alpha: float
) -> pd.DataFrame:
    """Return a verdict on each claim under each protocol. A comparison is the unit of every interval."""
    rows = []
    for protocol in PROTOCOLS:
        clades, insects = (
            table[(table["protocol"] == protocol) & table["in_mean"]]
            for table in (measures["table1"], measures["fig2"])
        )
        judgements = [
            *_judgements(clades, insects, ranking[ranking["protocol"] == protocol], alpha),
            judge_size(curves.loc[curves["protocol"] == protocol, "needed"], alpha),
        ]
        rows += [{"protocol": protocol, **judgement._asdict()} for judgement in judgements]
    return pd.DataFrame(rows)


def _judgements(
    clades: pd.DataFrame, insects: pd.DataFrame, ranking: pd.DataFrame, alpha: float
) -> Iterator[Judgement]:
    accuracy = clades.pivot(index=PAIR, columns="feature_set", values="accuracy")
    for name in FEATURE_SETS:
        if name != KMERS:
            yield judge(
                f"k-mers do as well as the set {name!r}",
                "Table 1: mean accuracy of that set less that of k-mers",
                mean_of(accuracy[name] - accuracy[KMERS], alpha),
                below=NEGLIGIBLE,
            )
    yield judge(
        "Accuracy grows with distance",
        "Table 1: rank correlation of accuracy with taxonomic distance",
        _trend(clades, "distance", alpha),
        above=0,
    )
    yield judge(
        "Accuracy grows with size",
        "Figure 2: rank correlation of a species' accuracy with its hairpins",
        _trend(insects, "negative_hairpins", alpha),
        above=0,
    )
    yield judge(
        "IT features lead the ranking",
        "Figure 1: mean percentage of IT features among the top two",
        mean_of(ranking.loc[ranking["rank"] == 2, "it_share"], alpha),
        above=50,
    )
    leaders = ranking.loc[ranking["rank"] == 1, "feature"]
    yield judge(
        "Markov features rank first",
        "Figure 1: share of comparisons led by a Markov score",
        share_of(int(leaders.isin(MARKOV_NAMES).sum()), len(leaders), alpha),
        above=0.5,
    )


def _trend(measures: pd.DataFrame, cause: str, alpha: float) -> Evidence:
    ranks = measures.groupby(PAIR)[[cause, "accuracy"]].mean().rank()
    return correlation_of(ranks[cause], ranks["accuracy"], alpha)
