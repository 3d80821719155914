import numpy as np
import pytest

from crossmir.learners.votes import vote

CALLS = np.array([[1, 1, 0, 1], [1, 0, 0, 1], [0, 0, 1, 1]], bool)


@pytest.mark.parametrize("tie", [False, True])
@pytest.mark.parametrize(
    ("members", "weights", "expected"),
    [
        (3, None, [True, False, False, True]),
        (2, None, [True, None, False, True]),
        (3, [0.2, 0.2, 0.9], [False, False, True, True]),
        (3, [0.1, 0.2, 0.3], [None, False, None, True]),  # 0.1 + 0.2 > 0.3 in floating point
        (3, [0.1, 0.2, 0.300001], [False, False, True, True]),
    ],
)
def test_only_ties_take_the_tie_break(members, weights, expected, tie):
    calls = vote(CALLS[:members], weights and np.array(weights), np.full(4, tie))
    assert calls.tolist() == [tie if call is None else call for call in expected]
