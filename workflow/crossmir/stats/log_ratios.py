"""Logistic regression whose output is a log likelihood ratio, so that any prior can be added to it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.special import expit


def fit_log_ratio(
    X: ArrayLike,
    real: ArrayLike,
    shares: ArrayLike,
    prior: float,
    offsets: ArrayLike = 0,
    ridge: float = 1e-5,
) -> NDArray[np.float64]:
    """Return weights such that ``offsets + X @ weights`` is ln of P(row | real) / P(row | false).

    ``shares`` is the part of its class that each row stands for; they may sum to less than 1. The fit is best
    around the decisions that are made at the odds ``prior``. ``X`` needs a constant column for an intercept.
    """
    inputs, labels = np.asarray(X, float), np.asarray(real, bool)
    weights, start = np.asarray(shares) / np.where(labels, 1, prior), np.asarray(offsets) + np.log(prior)

    def loss(coefficients: NDArray) -> tuple[float, NDArray]:
        log_odds = start + inputs @ coefficients
        value = (
            weights @ np.logaddexp(0, np.where(labels, -log_odds, log_odds))
            + ridge * coefficients @ coefficients
        )
        return value, inputs.T @ (weights * (expit(log_odds) - labels)) + 2 * ridge * coefficients

    return minimize(loss, np.zeros(inputs.shape[1]), jac=True, method="BFGS").x
