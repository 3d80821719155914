"""The whole default workflow at a tiny size, run in another folder."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from crossmir.paths import project_file
from crossmir.tables import read_table
from tiny_study import tables, tiny_options


def snakemake(folder, *arguments, project=None):
    project = project or project_file()
    command = [sys.executable, "-m", "snakemake", *arguments, *tiny_options(folder, project)]
    environment = os.environ | {"PYTHONPATH": str(project / "workflow")}
    run = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout + run.stderr


def planned_jobs(folder, *arguments, project=None):
    """Count the jobs of each rule in a dry run."""
    output = snakemake(folder, "-n", *arguments, project=project)
    return Counter(re.findall(r"^(?:local)?rule (\w+):", output, re.M))


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my study")
    return folder, snakemake(folder, "--cores", "2")


def test_the_run_ends_by_naming_its_report(finished):
    folder, output = finished
    report = folder / "results" / "tiny" / "report.html"
    assert f"Open the report: {report}" in output
    assert "Table 3" in report.read_text(encoding="utf-8")
    table3 = read_table(report.parent / "lopes" / "tables" / "table3.tsv")
    assert table3.species.tolist() == ["dme", "dre"]
    assert (table3.C1 > 70).all()


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in snakemake(finished[0], "--cores", "2")


def test_snakemake_s_own_report_has_captions_and_categories(finished):
    snakemake(finished[0], "--report", "snakemake.html")
    page = (finished[0] / "snakemake.html").read_text(encoding="utf-8")
    assert "Telling taxa apart (Yousef 2017)" in page
    assert "Scott-Knott" in page


def test_one_core_gives_the_same_tables(finished, tmp_path):
    snakemake(tmp_path, "lopes_table3", "yousef_table2", "--cores", "1")
    ours = tables(tmp_path)
    assert len(ours) > 15
    assert ours.items() <= tables(finished[0]).items()


def test_an_added_species_refits_no_other(finished):
    planned = planned_jobs(finished[0], "--config", "lopes={species: [dme, hsa, dre]}")
    rules = ("draw_hairpins", "extract_features", "fit_classifiers", "test_classifiers", "compare_taxa")
    assert [planned[rule] for rule in rules] == [1, 1, 1, 3, 0]


def test_what_reads_the_taxonomy_depends_on_it(finished):
    jobs = snakemake(finished[0], "-n", "--forceall", "yousef").split("\nrule ")
    readers = {job.partition(":")[0] for job in jobs if "taxonomy.tsv" in job}
    assert {"compare_clades", "compare_taxon_sizes", "infer_species_tree"} <= readers


@pytest.mark.parametrize(
    ("edited", "rerun", "spared"),
    [
        ("studies/report/style.py", {"draw_transfer"}, {"fit_classifiers", "compare_classifiers"}),
        ("learners/smo.py", {"fit_classifiers", "draw_transfer"}, {"extract_features", "draw_hairpins"}),
        ("folding/vectors.py", {"draw_hairpins", "extract_features"}, {"record_sources"}),
    ],
)
def test_an_edit_to_the_library_reruns_what_depends_on_it(finished, tmp_path, edited, rerun, spared):
    for part in ("workflow", "config", "envs"):
        shutil.copytree(project_file(part), tmp_path / part)
    shutil.copy(project_file("Snakefile"), tmp_path)
    (tmp_path / "resources").symlink_to(project_file("resources"))
    with (tmp_path / "workflow" / "crossmir" / edited).open("a") as file:
        file.write("\n")
    # The copy's bundled inputs have other paths, so only params may count.
    planned = planned_jobs(finished[0], "lopes", "--rerun-triggers", "params", project=tmp_path).keys()
    assert rerun <= planned
    assert planned.isdisjoint(spared)
