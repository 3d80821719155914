import hashlib
import io
import subprocess
import sys

import pandas as pd
import pytest

from commands import assert_fails, crossmir
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from oracles import program
from samples import planted
from small_rna import mature, write_library

FILES = ("gff3", "hairpin.fa", "mature.fa", "genes.tsv", "families.tsv", "html")
CONTIGS = {
    "ctg(1);=#": planted(3000, [(500, "-", "dme-bantam"), (2000, "+", "dme-mir-184")]),
    "empty": planted(500, []),
    "=chr2": planted(3000, [(300, "+", "dme-mir-8"), (1500, "-", "dme-mir-7")]),
}
READS = {
    "head": {"dme-bantam-3p": 300, "dme-bantam-5p": 20, "dme-miR-8-3p": 70},
    "ovary": {"dme-bantam-3p": 45, "dme-miR-184-3p": 500},
}
GENES = ["dme-bantam", "dme-mir-184", "dme-mir-8", "dme-mir-7"]


@pytest.fixture(scope="module")
def annotated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my fly")
    records = (f">{name}\n{text.replace('U', 'T')}\n" for name, text in CONTIGS.items())
    (folder / "genome.fa").write_text("".join(records))
    for library, counts in READS.items():
        write_library({mature(name): count for name, count in counts.items()}, folder / f"{library}.fa")
    libraries = ["--reads", "head.fa", "--reads", "ovary.fa"]
    result = crossmir("annotate", "genome.fa", *libraries, "--species", "fly", "-o", "mirna.gff3", cwd=folder)
    assert result.returncode == 0, result.stderr
    (folder / "summary").write_text(result.stderr)
    return folder


def tool(name, *arguments, **options):
    return subprocess.run([program(name), *arguments], capture_output=True, text=True, check=True, **options)


def features(folder):
    lines = (folder / "mirna.gff3").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [(row[2], dict(pair.split("=") for pair in row[8].split(";"))) for row in rows]


def sequences(path):
    return {record.id: record.sequence for record in read_fasta(path)}


def test_genometools_validates_the_gff3_without_a_warning(annotated):
    result = tool("gt", "gff3validator", "-typecheck", "so", annotated / "mirna.gff3")
    assert (result.stdout, result.stderr) == ("input is valid GFF3\n", "")


def test_bedtools_cuts_out_the_sequences_of_both_fasta_files(annotated):
    cut = tool("bedtools", "getfasta", "-s", "-tab", "-fi", "genome.fa", "-bed", "mirna.gff3", cwd=annotated)
    written = sequences(annotated / "mirna.hairpin.fa") | sequences(annotated / "mirna.mature.fa")
    expected = [written[attributes["Name"]].replace("U", "T") for _, attributes in features(annotated)]
    assert [line.split("\t")[1] for line in cut.stdout.splitlines()] == expected
    assert len(expected) == 3 * len(GENES)


def test_tabix_indexes_the_gff3_as_it_is(annotated):
    tool("bgzip", "--keep", "mirna.gff3", cwd=annotated)
    tool("tabix", "-p", "gff", "mirna.gff3.gz", cwd=annotated)
    found = tool("tabix", "mirna.gff3.gz", "=chr2:1400-1700", cwd=annotated).stdout.splitlines()
    assert [line.split("\t")[2] for line in found] == ["pre_miRNA", "miRNA", "miRNA"]


def test_known_genes_and_matures_keep_their_names_in_the_genome_s_order(annotated):
    assert list(sequences(annotated / "mirna.hairpin.fa")) == GENES
    for name, sequence in sequences(annotated / "mirna.mature.fa").items():
        assert sequence == mature(name)
    parents = [attributes["Parent"] for kind, attributes in features(annotated) if kind == "miRNA"]
    assert parents == [gene for gene in GENES for _ in range(2)]


def test_the_tables_and_the_summary_agree(annotated):
    genes, families = (pd.read_csv(annotated / f"mirna.{name}", sep="\t", skiprows=1) for name in FILES[3:5])
    bantam = genes.iloc[0]
    assert (bantam["guide"], bantam["seed"]) == ("3p", mature("dme-bantam-3p")[1:8])
    counts = genes[["reads_5p.head", "reads_3p.head", "reads_5p.ovary", "reads_3p.ovary", "reads"]]
    assert counts.to_numpy().tolist() == [
        [20, 300, 0, 45, 365],
        [0, 0, 0, 500, 500],
        [0, 70, 0, 0, 70],
        [0] * 5,
    ]
    assert genes["star_seen"].tolist() == ["yes", "no", "no", "no"]
    assert genes["contig"].iloc[-1] == "'=chr2"
    status = families.set_index("family")["status"]
    assert set(status.index[status == "found"]) == {"bantam", "mir-7", "mir-8", "mir-184"}
    assert status["let-7"] == "missing"
    summary = (annotated / "summary").read_text()
    assert "Found 4 genes among 6,500 bases in 3 contigs: 4 known, 0 homologues, 0 new" in summary
    assert "ovary: 100.0 % of its reads match" in summary
    assert "Reads support 3 of them: 1 with both arms" in summary
    assert f"Drosophila melanogaster: 4 of {len(families)} found" in summary


@pytest.mark.parametrize("suffix", FILES)
def test_every_file_records_its_inputs_and_settings(annotated, suffix):
    checksum = hashlib.sha256((annotated / "genome.fa").read_bytes()).hexdigest()[:12]
    text = (annotated / f"mirna.{suffix}").read_text(encoding="utf-8")
    for fact in (
        f"genome.fa (sha256 {checksum})",
        "ovary.fa (sha256 ",
        "species: fly",
        "reference: miRBase 21",
        "min_probability: 0.5",
    ):
        assert fact in text


def test_predict_reads_the_gff3(annotated):
    result = crossmir("predict", "--regions", "mirna.gff3", "--genome", "genome.fa", cwd=annotated)
    rows = pd.read_csv(io.StringIO(result.stdout), sep="\t", index_col="id")
    assert rows["sequence"].to_dict() == sequences(annotated / "mirna.hairpin.fa")


def test_streams_give_the_gff3_alone(tmp_path):
    result = crossmir("annotate", "-", "--species", "Diptera", input=f">a\n{CONTIGS['=chr2']}", cwd=tmp_path)
    assert "ID=mir-8;" in result.stdout
    assert not list(tmp_path.iterdir())


def test_the_workflow_s_annotation_equals_the_command_s(annotated):
    (annotated / "bare.fa").write_text(f">a\n{CONTIGS['empty']}\n")
    (annotated / "genomes.csv").write_text(
        "name,genome,species,reads\nfly,genome.fa,fly,head.fa\nfly,,,ovary.fa\ncress,bare.fa,ath\n"
    )
    command = [sys.executable, "-m", "snakemake", "annotate", "--cores", "1", "-s", project_file("Snakefile")]
    subprocess.run([*command, "--config", "annotate={genomes: genomes.csv}"], cwd=annotated, check=True)
    results = annotated / "results/full/annotate"
    for name in (f"mirna.{suffix}" for suffix in FILES):
        assert (results / "fly" / name).read_bytes() == (annotated / name).read_bytes()
    counts = (results / "families.tsv").read_text().splitlines()
    assert {"family\tfly\tcress", "bantam\t1\t", "let-7\t0\t", "MIR156\t\t0"} < set(counts)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        ("absent.fa --reads genome.fa", 1, "absent.fa: no such file"),
        ("genome.fa --reference none", 1, "neither known miRNAs nor reads"),
        ("genome.fa --adapter TGGAATTCTCGG", 1, "no library"),
        ("genome.fa --code D.mel", 1, "no species code"),
        ("genome.fa --species Eukaryota", 1, "not among the animals"),
        ("genome.fa -o .", 2, "is a folder"),
        ("genome.fa --reference mirna.mature.fa -o mirna.gff3", 2, "mirna.mature.fa is also an input"),
    ],
)
def test_failures_are_one_line(annotated, arguments, exit_code, cause):
    assert_fails(crossmir("annotate", *arguments.split(), cwd=annotated), exit_code, cause)
