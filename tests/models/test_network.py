import numpy as np
import pytest

from crossmir.models.network import fit_network, network_log_odds


def test_a_network_learns_a_ring_from_inputs_of_any_scale():
    random = np.random.default_rng(1)
    points = random.normal(size=(6000, 2))
    X, y = points * [1000, 0.01] + [5000, 3], np.hypot(*points.T) > 1.2
    network = fit_network(X[:5000], y[:5000], np.ones(5000), seed=1, count=2)
    scores = network_log_odds(network, X[5000:])
    assert np.mean((scores > 0) == y[5000:]) > 0.95
    assert network_log_odds(network, X[5003:5004]) == scores[3]
    assert network_log_odds(network, [[np.nan, 3]]) == pytest.approx(network_log_odds(network, [[-1e9, 3]]))
