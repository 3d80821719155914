import pandas as pd

from crossmir.tables import read_table, write_table


def test_ids_stay_text_and_run_no_formula(tmp_path):
    write_table(pd.DataFrame({"id": ["007", "NA", "=1+1", "-x", "-"], "value": -1.5}), tmp_path / "table.tsv")
    table = read_table(tmp_path / "table.tsv")
    assert table.id.tolist() == ["007", "NA", "'=1+1", "'-x", "-"]
    assert table.value.tolist() == [-1.5] * 5
