import pytest

from crossmir.datasets.taxonomy import Taxon, common_lineage, lineages, rebuild_taxonomy
from crossmir.errors import DataError
from crossmir.sequences.fasta import read_fasta
from oracles import shared_file


@pytest.mark.parametrize("release", [20, 21, 22])
def test_every_species_of_a_release_has_a_lineage(release):
    records = read_fasta(shared_file(f"data/mirbase/{release}/hairpin.fa.gz"))
    assert {record.id.partition("-")[0] for record in records} <= lineages().keys()


def test_lineages_agree_with_the_kingdoms_of_mirbase():
    for line in shared_file("data/mirbase/21/organisms.txt").read_text().splitlines()[1:]:
        code, _, _, tree, _ = line.split("\t")
        kingdom = tree.partition(";")[0].replace("Chromalveolata", "Stramenopiles")
        assert kingdom in [taxon.name for taxon in lineages()[code]], code


def test_common_lineage():
    assert common_lineage(["dme", "dps", "dvi"])[-1] == Taxon("Drosophila", "genus")
    assert common_lineage(["hsa", "ath"])[-1] == Taxon("Eukaryota", "superkingdom")
    assert common_lineage(["hsa", "ebv"]) == ()
    assert common_lineage(["hsa"]) == lineages()["hsa"]


def test_rebuilding_follows_merged_ids_and_ends_a_genus_with_the_species(tmp_path):
    dump = {
        "nodes": ["1,1,no rank,", "2,1,kingdom,", "3,2,genus,", "4,3,species,"],
        "names": ["2,Life,,scientific name", "3,Aus,,scientific name", "4,Aus bus,,scientific name"],
        "merged": ["9,4"],
    }
    dump["names"].append("4,common bus,,common name")
    for name, rows in dump.items():
        (tmp_path / f"{name}.dmp").write_text("".join(row.replace(",", "\t|\t") + "\t|\n" for row in rows))
    species, output = tmp_path / "species.tsv", tmp_path / "taxonomy.tsv"
    species.write_text("code\tname\ttaxid\nabu\tOld bus\t9\nacu\tAus cus\t3\n")
    rebuild_taxonomy(species, tmp_path, output)
    assert output.read_text().splitlines()[1:] == [
        "abu\tOld bus\t4\tLife;Aus;Aus bus\tkingdom;genus;species",
        "acu\tAus cus\t3\tLife;Aus;Aus cus\tkingdom;genus;species",
    ]
    species.write_text("code\tname\ttaxid\nxxx\tUnknown\t77\n")
    with pytest.raises(DataError, match="taxid 77 of xxx"):
        rebuild_taxonomy(species, tmp_path, output)
