import math

import numpy as np
import pandas as pd
import pytest

from crossmir.studies.report.contents import RECORDED_RUN
from crossmir.studies.yousef import learning_curve
from crossmir.studies.yousef.design import PROTOCOLS
from crossmir.studies.yousef.figures.paper import draw_learning_curves
from crossmir.studies.yousef.learning_curve import SIZES, hairpins_needed, judge_size, learning_curves
from crossmir.tables import read_table


def taxon(count, gc, seed):
    bases = np.random.default_rng(seed).choice(list("GCAU"), (count, 80), p=np.repeat([gc, 1 - gc], 2) / 2)
    table = pd.DataFrame({"sequence": list(map("".join, bases)), "fold": 1 + np.arange(count) % 5})
    return table.assign(**dict.fromkeys(PROTOCOLS, True))


@pytest.fixture(scope="module")
def curves():
    first = taxon(800, 0.45, 1)
    others = {"rich": taxon(800, 0.55, 2), "alike": taxon(800, 0.45, 3), "small": taxon(60, 0.55, 4)}
    return learning_curves([{"poor": first, name: rows} for name, rows in others.items()], 3, 5, 20, 1)


def test_a_planted_difference_is_learnt_and_none_is_found_where_there_is_none(curves):
    rich, alike, small = (curves[curves["negative"] == name] for name in ("rich", "alike", "small"))
    assert (rich["800"] > rich["12"] + 3).all()
    assert rich["800"].between(72, 85).all()  # the best rule, on GC content, gives 81.5
    assert rich["needed"].between(12, 800).all()
    assert alike["800"].between(44, 56).all()
    assert small.dropna(axis=1).columns[3:].tolist() == ["12", "25", "50"]
    assert alike["needed"].isna().all()


def test_every_size_meets_the_same_test_hairpins(monkeypatch):
    calls = []
    counts = dict.fromkeys(["tp", "fn", "tn", "fp"], 1)
    monkeypatch.setattr(learning_curve, "count_calls", lambda *given: calls.append(given[:2]) or counts)
    learning_curves([{"a": taxon(100, 0.5, 1), "b": taxon(200, 0.5, 2)}], 1, 5, 1, 1)
    trains, tests = zip(*calls[:4], strict=True)
    assert [train.shape[:2] for train in trains] == [(2, 10), (2, 20), (2, 40), (2, 80)]
    assert all(np.array_equal(test, tests[0]) for test in tests)


@pytest.mark.parametrize(
    ("curve", "needed"),
    [
        ([60, 70, 80, 86, 88, 89, 90], 100),
        ([60, 70, 87, 80, 88, 89, 90], 25 * 2 ** (16 / 17)),
        ([90] * 7, 12),
        ([50, 51, 52, 53, 54, 55, 59], math.nan),
        ([90] * 6 + [math.nan], math.nan),
    ],
)
def test_the_hairpins_needed(curve, needed):
    assert hairpins_needed(curve) == pytest.approx(needed, nan_ok=True)


def test_too_few_comparisons_leave_the_claim_unclear():
    assert judge_size(pd.Series([100, math.nan]), 0.05).verdict == "unclear"
    assert judge_size(pd.Series([25, 400]), 0.05).estimate == pytest.approx(100)


def test_the_recorded_verdicts_follow_from_the_recorded_curves():
    tables = RECORDED_RUN / "yousef" / "tables"
    claims = read_table(tables / "claims.tsv").set_index(["protocol", "claim"])
    for protocol, rows in read_table(tables / "learning_curve.tsv").groupby("protocol"):
        needed = rows[list(map(str, SIZES))].apply(lambda curve: hairpins_needed(curve.tolist()), axis=1)
        ours = judge_size(needed, 0.05)
        recorded = claims.loc[protocol, ours.claim]
        assert (recorded.verdict, recorded.estimate) == (ours.verdict, pytest.approx(ours.estimate, rel=1e-3))


@pytest.mark.parametrize(
    ("negatives", "legend"),
    [(["rich", "small"], ["rich", "The others", "Hairpins needed"]), (["small"], ["small"])],
)
def test_the_figure_names_what_is_judged_or_else_all(curves, negatives, legend):
    figure = draw_learning_curves(curves[curves["negative"].isin(negatives)])
    assert [text.get_text() for text in figure.legends[0].get_texts()] == legend
