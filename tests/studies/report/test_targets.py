"""Which jobs and pages a target asks for."""

import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from crossmir.datasets.bundled import HAIRPINS
from crossmir.sequences.fasta import read_fasta
from crossmir.tables import read_table
from tiny_study import tiny_options

OPTIONAL = "results/tiny/lopes/tables/triplets_claims.tsv"
OWN_TAXON = "--config", "yousef={fasta: {my frog: frog.fa}, table2: {taxa: [my frog]}}"


def snakemake(folder, *arguments, status=0):
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "1", *tiny_options(folder)]
    run = subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert run.returncode == status, run.stdout
    return run.stdout


def page_inputs(planned):
    """What each planned page is made from."""
    jobs = re.findall(r"rule write_\w*report:\n +input: (.*)\n +output: results/tiny/(.*)", planned)
    return {page: inputs for inputs, page in jobs}


@pytest.mark.parametrize(("study", "other"), [("lopes", "yousef"), ("yousef", "lopes")])
def test_one_study_gets_its_page_and_nothing_of_the_other(tmp_path, study, other):
    planned = snakemake(tmp_path, study, "--dry-run")
    assert page_inputs(planned).keys() == {f"{study}/report.html"}
    assert f"results/tiny/{other}" not in planned
    assert ("/cds/" in planned) == (study == "lopes")
    assert OPTIONAL not in planned


def test_an_optional_result_is_on_the_pages_of_its_study_if_it_is_named(tmp_path):
    assert OPTIONAL not in snakemake(tmp_path, "--dry-run")
    pages = page_inputs(snakemake(tmp_path, "all", "lopes_triplets", "--dry-run"))
    shown = {page: OPTIONAL in inputs for page, inputs in pages.items()}
    assert shown == {"report.html": True, "lopes/report.html": True, "yousef/report.html": False}


def test_added_methods_are_on_the_pages_of_the_default_target(tmp_path):
    added = "lopes={methods: {bayes: {features: FS3, learner: sklearn.naive_bayes.GaussianNB}}}"
    pages = page_inputs(snakemake(tmp_path, "--dry-run", "--config", added))
    shown = {page: "tables/methods.tsv" in inputs for page, inputs in pages.items()}
    assert shown == {"report.html": True, "lopes/report.html": True, "yousef/report.html": False}


def test_an_own_taxon_is_compared_by_itself_and_snakemake_reports_that_much(tmp_path):
    assert re.search(r"error: .*\n.*frog\.fa", snakemake(tmp_path, "yousef_table2", *OWN_TAXON, status=1))

    frog = [record.sequence for record in read_fasta(HAIRPINS) if record.id.startswith("xtr-")]
    (tmp_path / "frog.fa").write_text("".join(f">{k}\n{sequence}\n" for k, sequence in enumerate(frog)))
    snakemake(tmp_path, "yousef_table2", *OWN_TAXON)
    results = tmp_path / "results" / "tiny" / "yousef"
    assert not (results / "hairpins.tsv").exists()
    assert set(read_table(results / "own" / "my_frog-cbr.tsv")["species"]) == {"my frog", "cbr"}
    assert read_table(results / "tables" / "table2.tsv")["strict kmers"].gt(65).all()

    snakemake(tmp_path, "--report", "report.zip", *OWN_TAXON)
    with ZipFile(tmp_path / "report.zip") as archive:
        tables = {name.split("/")[-1] for name in archive.namelist() if name.endswith(".tsv")}
    assert tables == {"table2.tsv", "table2_measures.tsv"}
