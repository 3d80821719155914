"""The vector kernels against plain NumPy, at lengths around the size of a block."""

import numpy as np
import pytest

from crossmir.features.windows import LANES, add_window_sums, first_reaching, list_reaching, padded, top_sum
from crossmir.jit import kernel


@kernel
def search(codes, weights, sums, start, end, least, positions):
    add_window_sums(codes, weights, sums)
    best = first_reaching(sums, start, top_sum(sums, start, end))
    return best, list_reaching(sums, start, end, least, positions)


@pytest.mark.parametrize("windows", [1, 31, 32, 33, 64, 100])
@pytest.mark.parametrize("width", [1, 13])
def test_sums_and_searches_are_the_plain_ones(windows, width):
    rng, start = np.random.default_rng(windows), 5
    end = start + windows
    codes = rng.integers(5, size=end + 9 + width, dtype=np.int32)
    weights = rng.normal(size=(width, LANES)).astype(np.float32)
    expected = np.zeros(end + 10, np.float32)
    for column, row in enumerate(weights):
        expected += row[codes[column : column + len(expected)]]
    least = float(expected[start]) + 1e-12  # the same number in single precision

    sums, positions = padded(np.zeros(len(codes), np.float32)), np.empty(len(codes), np.uint64)
    best, found = search(padded(codes), weights, sums, start, end, least, positions)
    assert sums[: len(expected)].tolist() == expected.tolist()
    assert best == start + expected[start:end].argmax()
    assert positions[:found].tolist() == [p for p in range(start, end) if float(expected[p]) >= least]
