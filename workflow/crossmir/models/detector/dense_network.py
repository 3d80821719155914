"""The small neural networks in detectors of format 1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossmir.jit import kernel

Floats = NDArray[np.float32]


class DenseNetwork(NamedTuple):
    """One hidden layer of rectified units. Inputs are clipped to their range; NaN counts as the low end."""

    lows: Floats
    highs: Floats
    hidden_weights: Floats
    hidden_biases: Floats
    output_weights: Floats
    output_bias: Floats


@kernel
def _forward(network: DenseNetwork, X: Floats) -> NDArray[np.float64]:
    # Not a matrix product, whose rounding would depend on a row's place among the others.
    outputs = np.empty(len(X))
    units = np.empty(len(network.hidden_biases), np.float32)
    for row in range(len(X)):
        for unit in range(len(units)):
            units[unit] = network.hidden_biases[unit]
        for column in range(X.shape[1]):
            value, weights = X[row, column], network.hidden_weights[column]
            value = (
                min(value, network.highs[column]) if value > network.lows[column] else network.lows[column]
            )
            for unit in range(len(units)):
                units[unit] += value * weights[unit]
        total = np.float64(network.output_bias[0])
        for unit in range(len(units)):
            total += max(units[unit], 0) * network.output_weights[unit]
        outputs[row] = total
    return outputs


def network_log_odds(network: DenseNetwork, X: ArrayLike) -> NDArray[np.float64]:
    """Return the natural log odds of the second class for each row."""
    return _forward(network, np.array(X, np.float32, order="C"))
