import pytest

from crossmir import features
from crossmir.errors import DataError
from crossmir.features.choice import chosen_features
from crossmir.features.extract import FEATURES
from crossmir.features.sets import FEATURE_SETS


def test_every_feature_and_set_can_be_named_in_text():
    assert chosen_features(",".join(FEATURES)) == list(FEATURES)
    assert all(chosen_features(name) == list(members) for name, members in FEATURE_SETS.items())


def test_a_list_gives_its_columns_in_order():
    table = features(["GGGGAAAACCCC"], ["dP", "%G+C", "dP"])
    assert list(table) == ["id", "dP", "%G+C", "note"]
    assert table["dP"].item() == pytest.approx(4 / 12)


@pytest.mark.parametrize(
    ("choice", "message"), [("FS3,mfe", "'mfe'; did you mean 'MFE'"), (" ,", "at least one")]
)
def test_what_is_no_feature_is_refused(choice, message):
    with pytest.raises(DataError, match=message):
        chosen_features(choice)
