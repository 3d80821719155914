"""Judge a paper's claim from an estimate and its confidence interval."""

import math
from typing import NamedTuple

from crossmir.stats.intervals import Evidence

HOLDS, FAILS, UNCLEAR = "holds", "does not hold", "unclear"


class Judgement(NamedTuple):
    """A row of a claims table."""

    claim: str
    verdict: str
    test: str
    expected: str
    estimate: float
    low: float
    high: float


def judge(
    claim: str, test: str, evidence: Evidence, *, above: float = -math.inf, below: float = math.inf
) -> Judgement:
    """Say that a claim holds if the whole interval is in the expected range, and does not if none of it is.

    ``test`` says in words what was estimated.

    >>> [judge("", "", Evidence(2, low, 3), above=0).verdict for low in (1, -1)]
    ['holds', 'unclear']
    >>> judge("", "", Evidence(2, 1, 3), below=1).verdict
    'does not hold'
    """
    if above < evidence.low and evidence.high < below:
        verdict = HOLDS
    elif evidence.high <= above or below <= evidence.low:
        verdict = FAILS
    else:
        verdict = UNCLEAR
    bounds = [
        f"{word} {bound:g}" for word, bound in (("above", above), ("below", below)) if math.isfinite(bound)
    ]
    return Judgement(claim, verdict, test, " and ".join(bounds), *evidence)
