import pytest

from crossmir.datasets.reference import kingdom_of, names, resolve_taxon
from crossmir.datasets.taxonomy import lineages
from crossmir.errors import DataError


@pytest.mark.parametrize(
    ("text", "name", "kingdom"),
    [
        ("HSA", "Homo sapiens", "animal"),
        (" homo_sapiens", "Homo sapiens", "animal"),
        ("Canis familiaris", "Canis lupus familiaris", "animal"),
        ("Mus musculus domesticus", "Mus musculus", "animal"),
        ("Arabidopsis halleri", "Arabidopsis", "plant"),
        ("brassicaceae", "Brassicaceae", "plant"),
        ("animals", "Metazoa", "animal"),
        ("Viruses", "Viruses", "virus"),
        ("Epstein-Barr virus", "Human herpesvirus 4", "virus"),
        ("ddi", "Dictyostelium discoideum", ""),
    ],
)
def test_taxa_resolve_as_users_type_them(text, name, kingdom):
    lineage = resolve_taxon(text)
    assert (lineage[-1].name, kingdom_of(lineage)) == (name, kingdom)


def test_every_name_resolves_and_a_genus_beats_its_subgenus():
    for lineage in lineages().values():
        for taxon in lineage:
            assert resolve_taxon(taxon.name)[-1].name.lower() == taxon.name.lower()
    assert resolve_taxon("Drosophila")[-1].rank == "genus"


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("Drosophilla", "did you mean 'Drosophila'"),
        ("Octopus vulgaris", "nearest clade"),
        ("Drosophila C virus", "nearest clade"),
        ("", "nearest clade"),
    ],
)
def test_an_unknown_taxon_gets_a_hint(text, hint):
    with pytest.raises(DataError, match=hint):
        resolve_taxon(text)


def test_mirgenedb_codes_are_all_animals_even_where_mirbase_has_a_plant():
    for code in [*names._SAME_IN_BOTH, *names._NEAREST_CLADES, "Pab"]:
        assert names.parse_name(f"{code}-Mir-1_pre").organism.kingdom == "animal", code
    assert names.parse_name("Dma-Bantam_3p").organism.genus == "Daphnia"
