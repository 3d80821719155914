"""What a scan must find, must not name, and says of its result."""

import io

import pandas as pd
import pytest

from crossmir import annotate, load_detector, read_fasta, scan
from crossmir.datasets.reference import load_reference
from crossmir.models.genome.kingdom_check import kingdom_hints
from crossmir.models.genome.outputs import WRITERS, describe_scan
from crossmir.models.genome.search import genome_judge
from crossmir.models.genome.summaries import summarise_loci
from crossmir.paths import project_file
from crossmir.sequences.strands import reverse_complement
from samples import hairpin, hairpins_of, random_bases
from small_rna import mature

FLY = ["dme-bantam", "dme-mir-286", "dme-mir-2c", "dme-mir-31b", "dme-mir-4", "dme-mir-998"]
CRESS = ["ath-MIR163", "ath-MIR166a", "ath-MIR166c", "ath-MIR166d", "ath-MIR167d"]


@pytest.fixture
def saved(tmp_path):
    def save(contigs):
        """Write each sequence in random flanks."""
        path = tmp_path / "genome.fa"
        records = enumerate(contigs.items())
        path.write_text(
            "".join(
                f">{name}\n{random_bases(150, k)}{text}{random_bases(150, k + 99)}\n"
                for k, (name, text) in records
            )
        )
        return path

    return save


def known(names):
    return {name: hairpin(name) for name in names}


def judge(kingdom):
    return genome_judge(load_detector(), load_reference(), kingdom)


@pytest.mark.parametrize(("names", "kingdom"), [(FLY, "animal"), (CRESS, "plant")])
def test_known_genes_are_listed_whatever_their_shape(saved, names, kingdom):
    loci = scan(saved(known(names)), kingdom=kingdom)
    assert set(loci.query("nearest == contig and evidence == 'known' and strand == '+'")["contig"]) == set(
        names
    )
    assert {"dme-bantam", "ath-MIR166a"} & set(loci.query("probability >= 0.5")["nearest"])


def test_the_antisense_of_a_target_site_gets_no_family(saved):
    genes = [gene.sequence for gene in read_fasta(project_file("resources", "cds", "ath.fa.gz"))]
    site = reverse_complement(mature("ath-miR171a-3p"))
    targets = [gene[:300] + site + gene[300:600] for gene in genes if len(gene) >= 600][:20]
    loci = scan(saved(dict(enumerate(targets))), kingdom="plant")
    assert loci["nearest"].str.contains("MIR171").any()
    assert (loci[["family", "mature"]] == "").all(axis=None)


@pytest.mark.parametrize("before", ["", "CUCACACACACAUGCACAUGCCCAUCCAGACACAAAAACAACAUCC", "AC" * 20 + "GAAA"])
def test_a_microsatellite_gets_no_family(saved, before):
    loci = scan(saved({"repeat": before + mature("hsa-miR-574-5p") + "GU" * 8}))
    assert (loci[["family", "mature"]] == "").all(axis=None)


def test_a_satellite_costs_no_other_locus_its_place_or_probability(saved):
    virus = {record.id: record.sequence for record in hairpins_of("ebv")}
    satellite = {"satellite": (hairpin("cel-mir-58a") + random_bases(20, 8)) * 400}
    alone, beside = (scan(saved(contigs), without="Metazoa") for contigs in (virus, virus | satellite))
    in_satellite = beside["contig"] == "satellite"
    assert in_satellite.sum() >= 300
    assert alone["contig"].nunique() >= 21
    pd.testing.assert_frame_equal(
        beside[~in_satellite].reset_index(drop=True).drop(columns="id"), alone.drop(columns="id")
    )
    assert (
        beside.loc[in_satellite, "probability"].max()
        < alone.query("evidence == 'known'")["probability"].min()
    )


@pytest.mark.parametrize(
    ("species", "without"), [("dme", ()), ("dme", "Drosophila"), ("ath", "Brassicaceae")]
)
def test_scan_lists_all_that_annotate_finds_by_homology(saved, species, without):
    hairpins = [record.sequence for record in hairpins_of(species)[:30]]
    copies = [*hairpins, *map(reverse_complement, hairpins[:3] * 6)]
    genome = saved({"chr1": "".join(text + random_bases(40 + 9 * k, k) for k, text in enumerate(copies))})
    genes, loci = (command(genome, species=species, without=without) for command in (annotate, scan))
    both = genes.merge(loci, "left", ["contig", "start", "end", "strand"])
    assert len(genes) >= 15
    assert both["probability_x"].tolist() == pytest.approx(both["probability_y"].tolist())


def test_the_summary_adds_up_the_chances_of_being_false():
    loci = pd.DataFrame({"probability": [0.9, 0.6, *[0.1] * 10], "evidence": ["known", *["structure"] * 11]})
    assert (
        summarise_loci(loci.iloc[[0, *range(2, 12)]])[0]
        == "Found 11 loci; expect about 9 of them to be false."
    )
    assert "2 (1 known, 0 homologues, 1 new); expect less than 1 of" in summarise_loci(loci)[1]
    assert summarise_loci(loci.head(0)) == ["Found no locus."]


@pytest.mark.parametrize(("names", "right", "wrong"), [(CRESS, "plant", "animal"), (FLY, "animal", "plant")])
def test_the_wrong_kingdom_gets_a_hint(saved, names, right, wrong):
    genome = saved(known(names))
    (hint,) = kingdom_hints(genome, scan(genome, kingdom=wrong), judge(wrong))
    assert f"--species {right}" in hint
    assert hint in annotate(genome, species=wrong).attrs["summary"]
    assert not kingdom_hints(genome, scan(genome, kingdom=right), judge(right))


def test_a_little_food_in_an_animal_s_assembly_gets_no_hint(saved):
    assert "Warning" not in " ".join(annotate(saved(known([*FLY, *CRESS]))).attrs["summary"])


def test_the_page_is_headed_by_its_genome_prior_and_cut_off_and_names_the_matures(saved):
    genome, file = saved(known(FLY[:1])), io.StringIO()
    settings = {"prior": "1:99", "min_probability": 0.25}
    WRITERS["report"](describe_scan(scan(genome, **settings), genome, judge("animal"), settings), file)
    header = file.getvalue().partition("</header>")[0]
    for fact in ("Scan of genome.fa", "a prior of 1:99", "loci under 0.25 are left out", "to be false"):
        assert fact in header
    assert '["name_3p",["dme-bantam-3p"' in file.getvalue()


@pytest.mark.parametrize("name", ["gff3", "fasta", "report"])
def test_the_files_record_inputs_and_settings_that_cannot_break_a_line(saved, name):
    genome = saved(known(FLY[:1]))
    genome, file = genome.rename(genome.with_name("my\nfly.fa")), io.StringIO()
    WRITERS[name](describe_scan(scan(genome), genome, judge("animal"), {"prior": "1:99"}), file)
    for fact in ("genome: my fly.fa (sha256 ", "kingdom: animal", "prior: 1:99"):
        assert file.getvalue().count(fact) == 1
