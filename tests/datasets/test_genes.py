from itertools import permutations

import pytest

from crossmir.datasets.genes import gene_name, longest_of_each_gene
from crossmir.sequences.fasta import Record


@pytest.mark.parametrize(
    ("description", "gene"),
    [
        ("cds chromosome:X:1:1:9:1 gene:G1.2 gene_symbol:ABC description:like gene:G7", "G1.2"),
        ("[gene=abc] [locus_tag=T_1] [db_xref=FLYBASE:FBpp1,GeneID:57] [gbkey=CDS]", "GeneID:57"),
        ("ABC [organism=Homo sapiens] [GeneID=57] [transcript=2]", "GeneID=57"),
        ("[gene=abc] [locus_tag=T_1] [protein=a protein]", "T_1"),
        ("[gene=Su(var) 2] [protein=a protein]", "Su(var) 2"),
        ("gene=LOC1 CDS=1-300", "LOC1"),
        ("Homo sapiens pseudogene:yes gene_biotype:protein_coding a gene: unknown", None),
        ("", None),
    ],
)
def test_a_header_names_its_gene(description, gene):
    assert gene_name(description) == gene


def test_the_longest_isoform_stays_in_any_order_and_unnamed_records_all_stay():
    isoforms = [Record("t1", "gene:1", "ACG"), Record("t2", "gene:1", "ACGU"), Record("t3", "gene:1", "CCGU")]
    unnamed = [Record("x", "", "AC")] * 2
    for records in permutations([*isoforms, *unnamed]):
        assert sorted(longest_of_each_gene(records)) == [isoforms[2], *unnamed]
