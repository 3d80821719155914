import pytest

from crossmir.datasets.reference import Reference
from crossmir.sequences.fasta import Record
from crossmir.studies.detector.family_check import check_families, check_guides, read_mifam

GENES = {"dme-mir-2a-1": "Dme-Mir-2-P1", "dme-mir-13a": "Dme-Mir-2-P2", "dme-mir-1": "Dme-Mir-1"}


@pytest.fixture
def precursors(bundled):
    sequences = bundled.hairpins.set_index("id")["sequence"]
    return [Record(f"{gene}_pre", "", sequences[name][5:-5]) for name, gene in GENES.items()]


def test_a_wrong_join_and_a_missed_one_are_counted(bundled, precursors, tmp_path):
    path = tmp_path / "miFam.dat"
    path.write_text("ID   mir-2\nMI   MI1  dme-mir-2a-1\n//\nID   mir-13\nMI   MI2  dme-mir-13a\n//\n")
    table = check_families(bundled, precursors, read_mifam(path), ["dme"])
    assert table.to_numpy().tolist() == [["MirGeneDB", 3, 1, 1, 1], ["miFam", 2, 0.5, 0, 0]]

    split = bundled.hairpins.copy()
    split.loc[split["id"] == "dme-mir-13a", "family"] = "mir-1"
    table = check_families(Reference(split, bundled.matures), precursors, read_mifam(path), ["dme"])
    assert table.iloc[0].tolist() == ["MirGeneDB", 3, pytest.approx(2 / 3), 0, 0]


def test_guides_are_scored_by_arm(bundled, precursors):
    table = check_guides(bundled, precursors, [Record("Dme-Mir-1_3p", "", "")], ["dme"]).dropna()
    assert table.to_numpy().tolist() == [["no", 1, 0], ["yes", 1, 1]]
