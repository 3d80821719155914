import json
import re

import pytest

from crossmir import predict
from crossmir.datasets.reference import load_reference
from crossmir.pages.mature_names import with_mature_names
from samples import hairpin


def test_text_stays_text_and_nothing_is_fetched(render, candidates, markup):
    text = render(candidates)
    assert "<img" not in text
    assert text.count("<script") == text.count("</script") == 2
    assert not re.search(r"<link|<script[^>]*src|url\(|@import", text)
    columns = dict(json.loads(re.search('application/json">(.*?)</script>', text)[1])["columns"])
    assert columns["id"][59] == list(columns)[-1] == markup


@pytest.mark.parametrize(("rows", "counts"), [(60, ["60", "30", "29", "1"]), (0, ["0"] * 4)])
def test_summary(render, candidates, rows, counts):
    assert re.findall("<strong>(.*)</strong>", render(candidates.head(rows))) == counts


def test_known_matures_are_named_on_their_own_arms():
    # The guide is named first whatever its arm, and some names do not tell the arm.
    names = {
        "hsa-mir-21": ["hsa-miR-21-5p", "hsa-miR-21-3p"],
        "dme-bantam": ["dme-bantam-5p", "dme-bantam-3p"],
        "ath-MIR163": ["", "ath-miR163"],
    }
    table = predict({name: hairpin(name) for name in names} | {"short": "ACGU"})
    named = with_mature_names(table, load_reference(()))
    assert named[["name_5p", "name_3p"]].to_numpy().tolist() == [*names.values(), ["", ""]]
