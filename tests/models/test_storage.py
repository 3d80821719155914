import numpy as np
import pytest

from crossmir.errors import DataError
from crossmir.models.storage import load_model, save_model

WEIGHTS = np.random.default_rng(1).random(500)


@pytest.fixture
def path(tmp_path):
    save_model(tmp_path / "model", "detector", 2, {"features": ["dG"]}, {"weights": WEIGHTS})
    return tmp_path / "model"


def test_round_trip(path):
    header, arrays = load_model(path, "detector", 2)
    assert header == {"format": 2, "features": ["dG"]}
    assert np.array_equal(arrays["weights"], WEIGHTS)


def test_another_kind_is_refused(path):
    with pytest.raises(DataError, match="'detector', and 'origin' is needed"):
        load_model(path, "origin", 1)


def test_a_newer_format_is_refused(path):
    with pytest.raises(DataError, match="newer crossmir"):
        load_model(path, "detector", 1)


def test_damage_is_refused_or_harmless(path):
    whole = path.read_bytes()
    cut = [whole[:length] for length in range(0, len(whole), 97)]
    flipped = [whole[:k] + bytes([whole[k] ^ 0xFF]) + whole[k + 1 :] for k in range(0, len(whole), 3)]
    for damaged in cut + flipped:
        path.write_bytes(damaged)
        try:
            header, arrays = load_model(path, "detector", 2)
        except DataError:
            continue
        assert header == {"format": 2, "features": ["dG"]}
        assert list(arrays) == ["weights"]
        assert np.array_equal(arrays["weights"], WEIGHTS)
