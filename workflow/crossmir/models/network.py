"""Small neural networks as plain arrays: scikit-learn fits them, and predicting does not need it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossmir.jit import kernel
from crossmir.seeds import derive_seed

Floats = NDArray[np.float32]

_HIDDEN = 128
_BATCH = 256
_STEPS = 2000  # the networks start to learn families by heart after about this many
_MOST_EPOCHS = 40
_CLIPPED_PERCENT = 0.2


class Network(NamedTuple):
    """One hidden layer of rectified units. Inputs are clipped to their range; NaN counts as the low end."""

    lows: Floats
    highs: Floats
    hidden_weights: Floats
    hidden_biases: Floats
    output_weights: Floats
    output_bias: Floats


def fit_network(X: ArrayLike, y: NDArray[np.bool_], weights: NDArray, seed: int, count: int) -> Network:
    """Fit ``count`` networks from different starts, and join them into one that gives their mean log odds."""
    from sklearn.neural_network import MLPClassifier
    from sklearn.preprocessing import StandardScaler

    values = np.asarray(X, np.float32)
    known = np.where(np.isnan(values).all(axis=0), 0, values)
    lows, highs = np.nanpercentile(known, [_CLIPPED_PERCENT, 100 - _CLIPPED_PERCENT], axis=0).astype(
        np.float32
    )
    scaler = StandardScaler(copy=False)
    inputs = scaler.fit_transform(np.fmin(np.fmax(values, lows), highs))
    batch, fits = min(_BATCH, len(y)), []
    for number in range(count):
        start = np.random.RandomState(derive_seed(seed, number))
        fits.append(MLPClassifier((_HIDDEN,), alpha=0.05, batch_size=batch, random_state=start))
        for _ in range(min(_MOST_EPOCHS, -(-_STEPS * batch // len(y)))):
            fits[-1].partial_fit(inputs, y, weights.astype(np.float32), classes=[False, True])
    hidden = np.hstack([fit.coefs_[0] for fit in fits]) / scaler.scale_[:, None]
    arrays = (
        hidden,
        np.hstack([fit.intercepts_[0] for fit in fits]) - scaler.mean_ @ hidden,
        np.hstack([fit.coefs_[1][:, 0] for fit in fits]) / count,
        np.mean([fit.intercepts_[1] for fit in fits], axis=0),
    )
    return Network(lows, highs, *(np.ascontiguousarray(array, np.float32) for array in arrays))


@kernel
def _forward(network: Network, X: Floats) -> NDArray[np.float64]:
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


def network_log_odds(network: Network, X: ArrayLike) -> NDArray[np.float64]:
    """Return the natural log odds of the second class for each row."""
    return _forward(network, np.array(X, np.float32, order="C"))
