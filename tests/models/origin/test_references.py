import pytest

from crossmir.errors import DataError
from crossmir.models.origin.references import find_taxon, label_references
from crossmir.sequences.fasta import Record


def label(*headers, sequence="acgt" * 15):
    records = [Record(*header.partition(" ")[::2], sequence) for header in headers]
    return [hairpin.lineage for hairpin in label_references(records, "own.fa")]


@pytest.mark.parametrize(
    ("header", "known", "added"),
    [
        ("x homo_sapiens", "Homo sapiens", []),
        ("x Insecta", "Insecta", []),
        ("x Drosophila suzukii", "Drosophila", ["Drosophila suzukii"]),
        ("x Life; Coleoptera; Scolytinae; Ips pini;", "Coleoptera", ["Scolytinae", "Ips pini"]),
        ("hsa-mir-1 MI0000651 Homo sapiens miR-1 stem-loop", "Homo sapiens", []),
        ("Mmu-Let-7-P1_pre", "Mus musculus", []),
        ("hsa-like Pan paniscus", "Pan paniscus", []),
    ],
)
def test_headers_name_lineages(header, known, added):
    (lineage,), above = label(header), find_taxon(known)
    assert lineage[: len(above)] == above
    assert [taxon.name for taxon in lineage[len(above) :]] == added


def test_a_new_species_needs_its_lineage_only_once():
    first, second = label("a Coleoptera;Ips pini", "b ips pini")
    assert first == second
    assert first[-1].rank == "species"


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("x", "no known taxon"),
        ("x Ips pini", "no known taxon"),
        ("x Insecta;Mus", "Mus is not within Insecta"),
    ],
)
def test_unusable_labels_are_refused(header, cause):
    with pytest.raises(DataError, match=rf"own.fa, record 2 \('x'\): .*{cause}"):
        label("a Insecta", header)


def test_a_mature_is_no_reference():
    with pytest.raises(DataError, match="precursors only"):
        label("a Insecta", sequence="ACGU" * 5)
