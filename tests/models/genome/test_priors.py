import pandas as pd
import pytest

from crossmir.datasets.reference import load_reference
from crossmir.models.genome.priors import odds_of_homologues

ODDS = 1e-4
GENE, WEAK = 15, 6


@pytest.fixture(scope="module")
def factors():
    reference = load_reference()
    rows = reference.matures.reset_index().drop_duplicates("id").set_index("id")["index"]

    def of(*loci):
        """Each locus is (mature, mismatches, log ratio, contig, start, strand, copies)."""
        names = ["mature", "mismatches", "log_ratio", "contig_number", "start", "strand", "copies"]
        table = pd.DataFrame(loci, columns=names)
        table = table.assign(known_5p=-1, known_3p=rows[table["mature"]].to_numpy())
        return (odds_of_homologues(table, reference, ODDS) / ODDS).round(6).tolist()

    return of


def scattered(mature, mismatches, count, copies=1):
    return [
        (mature, mismatches, GENE, 1, 10**5 * (k + 1) + mismatches * 5000, "+", copies) for k in range(count)
    ]


def test_a_transposon_s_many_relatives_of_a_gene_lose_and_the_gene_does_not(factors):
    gene, *relatives = factors(*scattered("hsa-miR-544a", 0, 1), *scattered("hsa-miR-544a", 2, 49))
    assert (gene, set(relatives)) == (1, {0.01})


def test_a_family_may_have_as_many_genes_as_some_species_has(factors):
    assert set(factors(*scattered("dre-miR-430a-3p", 0, 40, copies=40))) == {1}


def test_copies_count_against_a_mature_that_is_not_conserved(factors):
    assert factors(*scattered("cel-miR-5595-3p", 0, 1, copies=50)) == [0.01]


@pytest.mark.parametrize(
    ("gene", "place", "expected"),
    [
        (("dme-miR-7-5p", 0, GENE), (1, 1900, "+"), [1, 100]),
        (("dme-miR-7-5p", 0, GENE), (1, 2100, "+"), [1, 1]),
        (("dme-miR-7-5p", 0, GENE), (1, 1100, "-"), [1, 1]),
        (("dme-miR-7-5p", 0, GENE), (2, 1100, "+"), [1, 1]),
        (("dme-miR-7-5p", 0, WEAK), (1, 1100, "+"), [1, 1]),
        (("cel-miR-5595-3p", 0, GENE), (1, 1100, "+"), [1, 1]),
        (("ath-miR171a-3p", 0, GENE), (1, 1100, "+"), [1, 1]),
    ],
    ids=["cluster", "too far", "other strand", "other contig", "no gene", "doubtful entry", "plant"],
)
def test_a_conserved_animal_gene_raises_the_odds_of_its_neighbours(factors, gene, place, expected):
    assert factors((*gene, 1, 1000, "+", 1), ("dme-miR-184-3p", 3, WEAK, *place, 1)) == expected
