import io

import pandas as pd
import pytest

from crossmir import annotate
from crossmir.models.genome.gene_files import WRITERS
from crossmir.models.genome.gene_set import Settings, build_gene_set
from samples import hairpin, random_bases
from small_rna import mature, write_library

BEETLE = ["tca-mir-8", "tca-mir-13a", "tca-mir-13b", "tca-mir-11", "tca-bantam", "tca-mir-184"]


def write_genome(names, path):
    path.write_text(
        "".join(f">{name}\n{random_bases(99)}{hairpin(name)}{random_bases(99, 1)}\n" for name in names)
    )
    return path


def written(found, name):
    file = io.StringIO()
    WRITERS[name](found, file)
    return file.getvalue()


def test_an_earlier_annotation_as_the_reference_keeps_the_names(tmp_path):
    options = {"species": "Endopterygota", "code": "xyz", "without": ["Tribolium"]}
    first = build_gene_set(Settings(write_genome(BEETLE, tmp_path / "first.fa"), **options))
    earlier = [tmp_path / "precursors", tmp_path / "matures"]
    for path in earlier:
        path.write_text(written(first, path.name))
    second = annotate(write_genome(BEETLE[:1:-1], tmp_path / "second.fa"), reference=earlier, **options)
    names = [genes.set_index("contig")[["id", "name_5p", "name_3p"]] for genes in (first.genes, second)]
    assert (second["family"] == "mir-2").sum() == 2
    pd.testing.assert_frame_equal(names[1], names[0].loc[BEETLE[:1:-1]])


def test_the_function_gives_the_families_found_and_missing(tmp_path):
    genes = annotate(write_genome(BEETLE, tmp_path / "genome.fa"), species="Tribolium castaneum")
    assert genes["id"].tolist() == BEETLE
    assert genes.attrs["families_found"] == ["bantam", "mir-2", "mir-8", "mir-184"]
    assert "let-7" in genes.attrs["families_missing"]


def test_genes_from_reads_alone_are_named_as_novel(tmp_path):
    counts = {mature("tca-bantam-3p"): 200, mature("tca-bantam-5p"): 20}
    reads = write_library(counts, tmp_path / "reads.fa")
    genes = annotate(write_genome(BEETLE, tmp_path / "genome.fa"), reads, species="tca", reference="none")
    assert genes[["id", "family", "name_3p", "seed"]].to_numpy().tolist() == [
        ["tca-novel-1", "", "tca-novel-1-3p", mature("tca-bantam-3p")[1:8]]
    ]


def test_another_duplex_of_the_hairpin_is_no_star_of_the_listed_matures(tmp_path):
    near_the_loop = {"AGCUGCUAAGCUAUGGAUCCC": 200, "AUUGCAUAUCUCAGGAGCUUU": 20}
    reads = [write_library(near_the_loop, tmp_path / name) for name in ("leaf.fa", "root.fa")]
    gene = annotate(write_genome(["ath-MIR159a"], tmp_path / "genome.fa"), reads, species="ath").iloc[0]
    assert gene[["reads", "reads_5p", "reads_3p"]].tolist() == [440, 0, 0]
    assert not gene[["star_seen", "meets_plant_criteria"]].any()


@pytest.mark.parametrize("with_reads", [False, True])
def test_a_genome_without_genes_gives_whole_files(tmp_path, with_reads):
    (tmp_path / "genome.fa").write_text(f">a\n{random_bases(300)}\n")
    reads = [write_library({random_bases(300)[:22]: 5}, tmp_path / "reads.fa")] * with_reads
    found = build_gene_set(Settings(tmp_path / "genome.fa", reads))
    texts = {name: written(found, name) for name in WRITERS}
    assert texts.pop("precursors") == texts.pop("matures") == ""
    assert all("genome: genome.fa" in text for text in texts.values())
