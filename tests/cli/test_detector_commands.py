import io
import re
import subprocess
import sys

import pandas as pd
import pytest

from commands import assert_fails, crossmir
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from oracles import program
from samples import hairpin, hairpins_of, planted, write_fasta


def table(result):
    assert result.returncode == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout), sep="\t")


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my genome")
    genome = planted(4000, [(500, "+", "hsa-mir-21"), (2500, "-", "cel-lin-4")])
    (folder / "genome.fa").write_text(f">chr;1=<b>%\n{genome}\n")
    outputs = ["-o", "loci.gff3", "--bed", "loci.bed", "--fasta", "loci.fa", "--report", "loci.html"]
    result = crossmir("scan", "genome.fa", *outputs, cwd=folder)
    assert result.returncode == 0, result.stderr
    assert re.match(r"Found \d+ loci; expect .* of them to be false", result.stderr)
    return folder


def test_scan_writes_valid_gff3(scanned):
    check = [program("gt"), "gff3validator", "-typecheck", "so", scanned / "loci.gff3"]
    assert "input is valid GFF3" in subprocess.check_output(check, text=True)


@pytest.mark.parametrize("regions", ["loci.gff3", "loci.bed"])
def test_predict_cuts_out_the_loci_that_scan_wrote(scanned, regions):
    rows = table(crossmir("predict", "--regions", regions, "--genome", "genome.fa", cwd=scanned))
    assert rows["sequence"].tolist() == [record.sequence for record in read_fasta(scanned / "loci.fa")]
    assert set(rows["nearest"][:2]) == {"hsa-mir-21", "cel-lin-4"}


def test_the_workflow_s_scan_equals_the_command_s(scanned):
    command = [sys.executable, "-m", "snakemake", "scan", "--cores", "2", "-s", project_file("Snakefile")]
    subprocess.run([*command, "--config", "scan={genome: genome.fa, jobs: 2}"], cwd=scanned, check=True)
    for name in ("loci.gff3", "loci.bed", "loci.fa", "loci.html"):
        assert (scanned / "results/full/scan" / name).read_bytes() == (scanned / name).read_bytes()


def test_predict_writes_a_table_and_a_page(tmp_path):
    candidates = f">=1+1\n{hairpin('cel-let-7')}\n>mature\nUGAGGUAGUAGGUUGUAUAGUU\n"
    rows = table(crossmir("predict", "-", "--report", tmp_path / "page.html", input=candidates))
    assert (list(rows)[:3], list(rows)[-1]) == (["id", "probability", "call"], "note")
    assert rows["id"].tolist() == ["'=1+1", "mature"]
    assert "cel-let-7-5p" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_trained_model_detects_another_species_precursors(tmp_path):
    write_fasta(hairpins_of("dme")[:70], tmp_path / "fly.fa")
    write_fasta(hairpins_of("tca")[:40], tmp_path / "beetle.fa")
    genes = list(read_fasta(project_file("resources", "cds", "dme.fa.gz")))[:80]
    write_fasta(genes, tmp_path / "cds.fa")
    estimate = table(
        crossmir(
            "train", "--positives", "fly.fa", "--cds", "cds.fa", "-o", "fly.npz", "-t", "1", cwd=tmp_path
        )
    )
    assert estimate["model"].tolist() == ["yours, cross-validated", "shipped"]
    assert (estimate["average_precision"] > 0.6).all()
    assert "relatives of 70 of the positives" in estimate["note"][1]
    rows = table(crossmir("predict", "beetle.fa", "--model", "fly.npz", cwd=tmp_path))
    assert (rows["call"] == "pre-miRNA").mean() > 0.6
    repeat = table(crossmir("predict", "-", "--model", "fly.npz", cwd=tmp_path, input=">a\n" + "A" * 90))
    assert repeat["call"].tolist() == ["rejected"]


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        ("predict", 2, "either a FASTA file"),
        ("predict --regions loci.bed", 2, "both --regions and --genome"),
        ("predict loci.fa --prior 10", 2, "neither odds"),
        ("predict loci.fa --species Homo_sapeins_x --without Primtes", 1, "did you mean"),
        ("predict loci.fa --reference absent.fa", 1, "absent.fa"),
        ("scan genome.fa --species ath --kingdom animal", 1, "give one of the two"),
        ("predict loci.fa --model loci.fa", 1, "not a crossmir model"),
        ("scan genome.fa --min-probability 50", 2, "--min-probability"),
        ("scan genome.fa --fasta genome.fa", 2, "also an input"),
        ("train --positives loci.fa -o m.npz", 2, "--negatives, --cds or both"),
        ("train --positives loci.fa --cds genome.fa -o m.npz", 1, "training needs 25"),
        ("train --positives loci.fa --negatives loci.fa -o m.npz", 1, "in both classes"),
    ],
)
def test_failures_are_one_line(scanned, arguments, exit_code, cause):
    assert_fails(crossmir(*arguments.split(), cwd=scanned), exit_code, cause)
    assert not (scanned / "m.npz").exists()
