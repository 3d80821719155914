import pytest

from crossmir.datasets.catalogue import mirbase
from crossmir.datasets.filters import Filters
from crossmir.errors import DataError
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.studies.lopes.data.hairpins import (
    collect_negatives,
    collect_positives,
    hairpin_table,
    remove_redundancy,
)
from crossmir.studies.lopes.data.reserved import is_reserved
from crossmir.studies.lopes.data.sources import cds_source
from crossmir.studies.lopes.data.species import Species

REDUNDANCY = {"similarity": 0.8, "anchored": True}
HUMAN = Species("hsa", "Homo sapiens", "Vertebrata", "animal", "mirbase21", "hsa", "bundled")
SETTINGS = {"count": 100, "minimum": 90, "tries": 1000, "margin": 100, "filters": Filters()._asdict()}


def positives_of(path, text, **changes):
    path.write_text(text)
    return collect_positives(HUMAN._replace(positives=str(path), **changes), path, 1, REDUNDANCY)


@pytest.mark.parametrize(("code", "available", "clusters"), [("mdm", 206, 85), ("aae", 101, 91)])
def test_as_many_positives_remain_as_dnaclust_finds_clusters(code, available, clusters):
    positives = collect_positives(HUMAN._replace(species=code), mirbase(21).path, 1, REDUNDANCY)
    assert (positives.summary["available"], len(positives.records)) == (available, clusters)


def test_any_member_of_a_cluster_can_be_kept_whatever_the_order():
    family = [Record(str(k), "", "ACGGUCAUGC" * 6 + "A" * k) for k in range(3)]
    kept = [remove_redundancy(family, seed, **REDUNDANCY) for seed in range(30)]
    assert {member for (member,) in kept} == set(family)
    assert kept == [remove_redundancy(family[::-1], seed, **REDUNDANCY) for seed in range(30)]


def test_a_users_file_is_split_by_code_unless_it_is_one_species_own(tmp_path):
    text = ">Hsa-Let-7_pre\nacgtacgt\n>hsa_2\nACNU\n>hsa-3\n>hsan-1\nGGGGGG\n"
    shared = positives_of(tmp_path / "mine.fa", text)
    assert [record.sequence for record in shared.records] == ["ACGUACGU"]
    assert (shared.summary["available"], shared.summary["ambiguous"]) == (3, 2)
    assert positives_of(tmp_path / "mine.fa", text, own_positives_file=True).summary["available"] == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (">mmu-1\nACGU", "no id starts with 'hsa-'"),
        (">hsa-1\nNNN", "ambiguous"),
        (">hsa-1\n" + "A" * 5001, "limit"),
    ],
    ids=["other species", "ambiguous", "too long"],
)
def test_unusable_positives_are_refused(tmp_path, text, cause):
    with pytest.raises(DataError, match=cause):
        positives_of(tmp_path / "mine.fa", text)


def test_reserved_genes_give_no_negatives_under_any_name(tmp_path):
    genes = [gene.sequence for gene in read_fasta(cds_source(HUMAN).path)]
    reserved = "N".join(gene.sequence for gene in read_fasta(cds_source(HUMAN).path) if is_reserved(gene.id))
    path = tmp_path / "renamed.fa"
    path.write_text("".join(f">gene{number}\n{gene}\n" for number, gene in enumerate(genes)))
    species, positives = HUMAN._replace(species="ptr", cds_from="ptr"), [Record("a", "", "A" * 100)]
    negatives = collect_negatives(species, path, positives, 1, REDUNDANCY, SETTINGS | {"minimum": 50})
    assert not any(record.sequence in reserved for record in negatives.records)
    assert 2 <= negatives.summary["reserved"] <= 25
    assert (
        sum(negatives.summary[fate] for fate in ("shortfall", "reserved", "redundant", "non_redundant"))
        == 100
    )


def test_too_few_negatives_are_refused():
    with pytest.raises(DataError, match="gives 0 pseudo hairpins for hsa"):
        collect_negatives(
            HUMAN, cds_source(HUMAN).path, [Record("a", "", "A" * 30)], 1, REDUNDANCY, SETTINGS | {"tries": 2}
        )


def test_repeated_ids_become_unique():
    a, taken = Record("a", "", "ACGU"), Record("a#2", "", "ACGU")
    assert hairpin_table([a, a, taken], [a])["id"].tolist() == ["a", "a#3", "a#2", "a#4"]


def test_shorter_isoforms_change_no_negative(tmp_path):
    path = tmp_path / "isoforms.fa"
    path.write_text(
        "".join(
            f">{gene.id}{isoform} cds gene:{gene.id}\n{gene.sequence[start:]}\n"
            for gene in read_fasta(cds_source(HUMAN).path)
            for isoform, start in ((".2", 60), ("", 0))
        )
    )
    rest = [Record("a", "", "A" * 100)], 1, REDUNDANCY, SETTINGS | {"minimum": 50}
    with_isoforms, plain = (collect_negatives(HUMAN, cds, *rest) for cds in (path, cds_source(HUMAN).path))
    assert with_isoforms.records == plain.records
    assert with_isoforms.summary["genes"] == 713
