import pandas as pd
import pytest

from crossmir.api import features, fold
from crossmir.errors import DataError
from crossmir.features.sets import FEATURE_SETS
from crossmir.sequences.fasta import Record

STEM = "GGGGAUUACCCC"


def test_strings_are_read_as_files_are():
    table = fold([STEM, "gggg-attacc cc\n"])
    assert table["id"].tolist() == ["1", "2"]
    assert table["structure"].tolist() == ["((((....))))"] * 2


def test_records_and_mappings_keep_their_ids_unescaped():
    pd.testing.assert_frame_equal(fold({"=a": STEM}), fold([Record("=a", "text", STEM)]))
    assert fold({"=a": STEM})["id"].tolist() == ["=a"]


def test_unscored_sequences_keep_their_rows():
    table = features(["", STEM, "A" * 3001], "fs3")
    assert table["dG"].isna().tolist() == [True, False, True]
    assert table["note"][2] == "not scored: 3,001 nt is over the limit of 3,000 nt"


@pytest.mark.parametrize("sequences", [[], [""]])
def test_columns_do_not_depend_on_there_being_anything_to_score(sequences):
    assert list(features(sequences)) == ["id", *FEATURE_SETS["FS1"], "note"]
    pd.testing.assert_series_equal(fold(sequences).dtypes, fold([STEM]).dtypes)


def test_seed_and_shuffles_reach_the_z_scores():
    hairpin = ["GGCAUCGAUUAGCUAGCAAAGCUAGCUAAUCGAUGCC"]
    settings = [{}, {"seed": 2}, {"shuffles": 16}]
    assert len({features(hairpin, **setting)["zG"][0] for setting in settings}) == 3


def test_mistakes_are_named():
    with pytest.raises(DataError, match=r"sequence 2: .*protein"):
        fold([STEM, "MEEPQ"])
    with pytest.raises(TypeError, match="in a list"):
        fold(STEM)
    with pytest.raises(TypeError, match="sequence 2: expected text"):
        fold([STEM, float("nan")])
    with pytest.raises(DataError, match="The sets are FS1"):
        features([STEM], "FS9")
