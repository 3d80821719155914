import numpy as np
import pandas as pd
import pytest

from crossmir.studies.lopes.feature_importance import compare_importance
from synthetic_lopes import SPECIES


def forest(*repetitions):
    return pd.DataFrame(
        {"feature": ["dG", "p", "zG"] * len(repetitions), "importance": np.ravel(repetitions)}
    )


def test_importance_is_averaged_then_rescaled_then_correlated():
    forests = [forest([-1, 0, 2], [-1, 0, 4]), forest([0, 1, 0.5]), forest([0, 0, 0])]
    tables = compare_importance(forests, SPECIES.head(3))
    relative = tables["importance"].groupby("species")["relative_importance"].agg(list)
    assert (relative["dme"], relative["mmu"]) == ([0, 25, 100], [0, 100, 50])
    assert np.isnan(relative["hsa"]).all()
    assert tables["ranking"][["feature", "mean_rfi", "leads_in"]].to_numpy().tolist() == [
        ["zG", 75, 1],
        ["p", 62.5, 1],
        ["dG", 0, 0],
    ]
    pair = tables["correlation"].set_index(["species", "other_species"]).loc["dme", "mmu"]
    assert pair["correlation"] == pytest.approx(np.corrcoef([0, 25, 100], [0, 100, 50])[0, 1])
    assert pair["other_note"] == "trained on 45 + 45"
