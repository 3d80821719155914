import pandas as pd
import pytest

from crossmir.tables import read_table, write_table

IDS = ["007", "NA", "=1+1", "-x", "-", "'=own", "'plain", "@a"]


def column_as_written(path):
    return [line.split("\t")[0] for line in path.read_text().splitlines()]


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_a_table_for_people_runs_no_formula(tmp_path, dtype):
    write_table(pd.DataFrame({"=title": pd.Series(IDS, dtype=dtype), "value": -1.5}), tmp_path / "table.tsv")
    expected = ["'=title", "007", "NA", "'=1+1", "'-x", "-", "''=own", "'plain", "'@a"]
    assert column_as_written(tmp_path / "table.tsv") == expected


def test_an_intermediate_table_keeps_its_ids(tmp_path):
    write_table(pd.DataFrame({"id": IDS[:5], "value": 1}), tmp_path / "table.tsv", for_people=False)
    assert column_as_written(tmp_path / "table.tsv") == ["id", *IDS[:5]]


@pytest.mark.parametrize("for_people", [True, False])
@pytest.mark.parametrize("rows", [len(IDS), 0])
def test_a_table_is_read_as_it_was_given(tmp_path, for_people, rows):
    table = pd.DataFrame({"id": IDS, "-value": -1.5, "note": ["+x", None] * 4}).head(rows)
    write_table(table, tmp_path / "table.tsv", for_people)
    pd.testing.assert_frame_equal(read_table(tmp_path / "table.tsv"), table, check_dtype=rows > 0)
