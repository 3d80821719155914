"""Prior odds, as users type them."""

import math

from crossmir.errors import DataError


def read_odds(prior: str | float) -> float:
    """Return the odds of a precursor, from odds such as ``1:10`` or from a share such as 0.2.

    >>> read_odds("1:10"), read_odds(0.2)
    (0.1, 0.25)
    """
    real, colon, others = str(prior).partition(":")
    try:
        odds = float(real) / (float(others) if colon else 1 - float(real))
    except ValueError, ZeroDivisionError:
        odds = math.nan
    if not 0 < odds < math.inf:
        raise DataError(f"the prior {prior!r} is neither odds such as 1:10 nor a share between 0 and 1")
    return odds
