"""Sequential minimal optimisation of the C-SVM dual, warm-started along a rising series of costs.

With labels y = +1 or -1 and signed multipliers a = y alpha, the dual is to maximise y'a - a'Ka / 2 subject to
sum(a) = 0 and lower <= a <= upper. Its gradient is g = y - Ka. The working pair and the stopping rule are
LIBSVM's (Fan, Chen and Lin 2005). A row with label 0 is held at a = 0, so it takes no part in the fit, yet
its gradient stays current: that gives the decision values of held-out rows for nothing.
"""

import numpy as np

from crossmir.jit import inlined, kernel

TOLERANCE = 1e-3

_MIN_CURVATURE = 1e-12  # between identical rows
_ROW_MASK = 2**20 - 1  # a kernel matrix with more rows would take 8 TB
_NO_ROW = -(2**63)


@inlined
def _keyed(value: float, row: int) -> int:
    """Return an integer that sorts like the value and ends in the row.

    A loop that takes the maximum of these is vectorised by the compiler; one that tracks an argmax is not.
    """
    bits = np.float64(value).view(np.int64)
    return (bits ^ ((bits >> 63) & (2**63 - 1))) & ~_ROW_MASK | row  # type: ignore[return-value]


@inlined
def _curvature(similarity: float) -> float:
    return max(2 - 2 * similarity, _MIN_CURVATURE)


@inlined
def _optimise(K: np.ndarray, lower: np.ndarray, upper: np.ndarray, a: np.ndarray, g: np.ndarray) -> float:
    """Improve a and g in place until optimal, and return the intercept."""
    rows = len(a)
    i = j = np.uint64(0)
    step = 0.0
    while True:
        highest = lowest = _NO_ROW
        for t in range(rows):
            gradient = g[t] - step * (K[i, t] - K[j, t])
            g[t] = gradient
            highest = max(highest, _keyed(gradient, t) if a[t] < upper[t] else _NO_ROW)
            lowest = max(lowest, _keyed(-gradient, t) if a[t] > lower[t] else _NO_ROW)
        i = np.uint64(highest & _ROW_MASK)
        top, bottom = g[i], g[lowest & _ROW_MASK]
        if highest == _NO_ROW or lowest == _NO_ROW:  # a fold can leave a single class to train on
            return bottom if highest == _NO_ROW else top
        if top - bottom < TOLERANCE:
            break

        best = _NO_ROW
        for t in range(rows):
            slope = top - g[t]
            gain = slope * abs(slope) / _curvature(K[i, t])
            best = max(best, _keyed(gain, t) if a[t] > lower[t] else _NO_ROW)
        j = np.uint64(best & _ROW_MASK)

        room_i, room_j = upper[i] - a[i], a[j] - lower[j]
        step = min((top - g[j]) / _curvature(K[i, j]), min(room_i, room_j))
        a[i] = upper[i] if step == room_i else a[i] + step
        a[j] = lower[j] if step == room_j else a[j] - step

    total, free = 0.0, 0
    for t in range(rows):
        if lower[t] < a[t] < upper[t]:
            total += g[t]
            free += 1
    return total / free if free else (top + bottom) / 2


@kernel
def solve_path(
    K: np.ndarray, y: np.ndarray, costs: np.ndarray, multipliers: np.ndarray, decisions: np.ndarray
) -> None:
    """Fill ``multipliers`` (a) and ``decisions`` (Ka + intercept), costs by rows. K's diagonal is 1."""
    rows = len(y)
    lower, upper, a, g = np.empty(rows), np.empty(rows), np.empty(rows), np.empty(rows)
    for t in range(rows):
        a[t], g[t] = 0.0, y[t]
    for c in range(len(costs)):
        # The last solution is feasible in the wider box, and still optimal if it did not touch the bounds.
        for t in range(rows):
            lower[t], upper[t] = min(y[t] * costs[c], 0.0), max(y[t] * costs[c], 0.0)
        intercept = _optimise(K, lower, upper, a, g)
        for t in range(rows):
            multipliers[c, t] = a[t]
            decisions[c, t] = y[t] - g[t] + intercept
