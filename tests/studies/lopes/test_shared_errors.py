import numpy as np
import pandas as pd

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.shared_errors import attribute_errors, read_own_predictions
from synthetic_lopes import SPECIES


def test_errors_are_exclusive_numbered_as_in_the_paper_and_on_the_own_species(tmp_path):
    # Who is wrong (S for SVM, R for RF, J for J48) on each hairpin: e1 once, e2 twice, and so on.
    wrong = np.repeat(["S", "R", "J", "SR", "SJ", "RJ", "SRJ", ""], [1, 2, 3, 4, 5, 6, 7, 22])
    real = np.arange(len(wrong)) % 2 == 0
    own = pd.DataFrame({"test_species": "dme", "real": real, **dict.fromkeys(ALL_CLASSIFIERS, real)})
    for learner in ("SVM", "RF", "J48"):
        own[f"FS6-{learner}"] ^= np.array([learner[0] in who for who in wrong])
    pd.concat([own, own.assign(test_species="mmu", real=~real)]).to_parquet(tmp_path / "dme.parquet")

    read = read_own_predictions(tmp_path / "dme.parquet", "dme")
    tables = attribute_errors([read, read], SPECIES.head(2))
    dme = tables["by_species"].query("feature_set == 'FS6' and species == 'dme'").set_index("error")
    assert dme["count"].to_dict() == {f"e{number}": number for number in range(1, 8)}
    pooled = tables["pooled"].set_index(["feature_set", "error"])
    assert pooled.loc["FS6", "e7"].tolist() == ["SVM + RF + J48", 14, 100, 25, 14]
    assert pooled.loc["FS1"]["count"].sum() == 0
