"""The whole default workflow at a tiny size, run in another folder."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from crossmir.paths import project_file
from crossmir.studies.report.contents import REPORT_SOURCES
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


def test_added_methods_refit_nothing_and_change_no_table_of_the_paper(finished, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    results = folder / "results" / "tiny" / "lopes"
    settings = (
        "lopes={methods: {labels: {scores: labels.csv}, "
        "tree: {features: FS3, learner: crossmir.learners.c45.C45Classifier, scale: false}}}"
    )
    snakemake(folder, "lopes_hairpins", "--cores", "1", "--config", settings)
    splits = read_table(results / "hairpins" / "splits.tsv")
    splits.assign(score=splits.real.astype(int)).to_csv(folder / "labels.csv", sep=";")
    output = snakemake(folder, "lopes", "--cores", "2", "--config", settings)
    ran = set(re.findall(r"^(?:local)?rule (\w+):", output, re.M))
    pages = {"lopes", "record_study_sources", "write_study_report"}
    assert ran - pages == {"fit_method", "apply_scores", "compare_methods", "draw_methods"}
    changed = tables(finished[0]).items() - tables(folder).items()
    assert {name for name, _ in changed} == {"lopes/sources.tsv"}
    assert "labels.csv" in (results / "sources.tsv").read_text()
    assert 'id="lopes_methods"' in (results / "report.html").read_text(encoding="utf-8")

    methods = read_table(results / "tables" / "methods.tsv").set_index(["method", "scope"])
    assert (methods.loc["labels", ["accuracy", "auroc", "average_precision"]] == 100).all(axis=None)
    assert methods.loc["tree"].drop(columns="kind").equals(methods.loc["FS3-J48"].drop(columns="kind"))


def test_a_page_lists_the_sources_of_an_optional_result_only_when_it_shows_it(finished):
    def jobs_that_name(source, *targets):
        output = snakemake(finished[0], *targets, "-n", "--forceall")
        return {job.partition(":")[0] for job in re.split(r"\n(?:local)?rule ", output) if source in job}

    assert not jobs_that_name("mirgenedb", "all")
    assert "record_study_sources" in jobs_that_name("mirgenedb", "all", "lopes_confirmed")


def test_classifying_costs_only_the_chosen_species(finished, tmp_path):
    def settings(species):
        fasta = project_file("docs", "candidates.fa")
        return "--config", f"lopes={{classify: {{fasta: '{fasta}', species: [{species}]}}}}"

    planned = planned_jobs(tmp_path, "lopes_classify", *settings("hsa"))
    assert planned == dict.fromkeys(
        ("draw_hairpins", "extract_features", "fit_classifiers", "lopes_classify"), 1
    )
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    snakemake(folder, "lopes_classify", "--cores", "1", *settings("dme, dre"))
    table = read_table(folder / "results" / "tiny" / "lopes" / "classified.tsv")
    assert table[["train_species", "call"]].head(2).to_numpy().tolist() == [["dme", "real"], ["dre", "real"]]


def test_what_reads_the_taxonomy_depends_on_it(finished):
    jobs = snakemake(finished[0], "-n", "--forceall", "yousef").split("\nrule ")
    readers = {job.partition(":")[0] for job in jobs if "taxonomy.tsv" in job}
    assert {"compare_clades", "compare_taxon_sizes", "infer_species_tree"} <= readers


def test_every_result_in_the_report_is_a_target_with_one_caption(finished):
    page = (finished[0] / "results" / "tiny" / "report.html").read_text(encoding="utf-8")
    shown = re.findall(r'<(?:article|section) id="(\w+)"', page)
    optional = "lopes_confirmed", "lopes_methods", "lopes_stem_loops", "lopes_triplets"
    assert sorted(["run", *shown, *optional]) == sorted(path.stem for path in REPORT_SOURCES.glob("*.rst"))
    assert "Nothing to be done" in snakemake(finished[0], *shown, "-n")


def test_results_without_a_record_of_their_settings_are_made_again(finished, tmp_path):
    shutil.copytree(finished[0] / "results", tmp_path / "results")
    assert planned_jobs(tmp_path, "--config", "seed=2") == planned_jobs(tmp_path, "--forceall")


def test_a_result_is_made_again_if_it_was_replaced_but_not_if_it_was_touched(finished, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "copy", copy_function=shutil.copy)  # with new dates
    features = folder / "results" / "tiny" / "lopes" / "features"
    os.utime(shutil.copy(features / "dre.parquet", features / "dme.parquet"), (0, 0))
    planned = planned_jobs(folder)
    assert [planned[rule] for rule in ("draw_hairpins", "extract_features", "compare_taxa")] == [0, 1, 0]


def test_a_touch_does_not_hide_that_a_result_is_behind_its_input(finished, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    changed = "--config", "lopes={shuffles: 5}"
    snakemake(folder, "results/tiny/lopes/features/dme.parquet", "--cores", "1", *changed)
    model = "results/tiny/lopes/models/dme.pickle"
    for file in (model, "results/tiny/lopes/importance/dme.tsv"):
        (folder / file).touch()
    assert planned_jobs(folder, model, *changed) == {"fit_classifiers": 1}


@pytest.fixture
def copy(tmp_path):
    for part in ("workflow", "config", "envs"):
        shutil.copytree(project_file(part), tmp_path / part, copy_function=shutil.copy)  # with new dates
    shutil.copy(project_file("Snakefile"), tmp_path)
    (tmp_path / "resources").symlink_to(project_file("resources"))
    return tmp_path


def planned_from(copy, folder):
    """Plan with a copy of the project. Its bundled files have other paths; leave out what records those."""
    targets = "results/tiny/yousef/figures/fig1.png", "results/tiny/lopes/models/dme.pickle"
    rules = "draw_hairpins", "extract_features", "fit_classifiers", "rank_features", "draw_it_share"
    options = "--allowed-rules", *rules, "--rerun-triggers", "mtime", "params", "code"
    return planned_jobs(folder, *targets, *options, project=copy)


def test_comments_and_docstrings_rerun_nothing(finished, copy):
    for file in (copy / "workflow").rglob("*.py"):
        file.write_text("# A comment.\n" + file.read_text().replace('"""', '"""More words. ', 1))
    assert planned_from(copy, finished[0]) == {}


@pytest.mark.parametrize(
    ("edited", "rerun"),
    [
        ("crossmir/studies/yousef/figures/paper.py", {"draw_it_share"}),
        ("scripts/lopes/extract_features.py", {"extract_features", "fit_classifiers"}),
        ("crossmir/learners/smo.py", {"fit_classifiers"}),
    ],
)
def test_an_edit_reruns_what_depends_on_it(finished, copy, edited, rerun):
    with (copy / "workflow" / edited).open("a") as file:
        file.write("EDITED = True\n")
    assert planned_from(copy, finished[0]).keys() == rerun


def test_two_settings_that_swap_values_rerun_their_rule(finished, copy):
    rules = copy / "workflow" / "rules" / "lopes" / "classifiers.smk"
    swapped = re.sub(r"shuffles=(.*\s+)seed=", r"seed=\1shuffles=", rules.read_text())
    rules.write_text(swapped)
    assert planned_from(copy, finished[0]).keys() == {"extract_features", "fit_classifiers"}


def test_a_new_version_of_a_package_reruns_what_computes_with_it(finished, copy):
    installed = copy / "workflow" / "pydustmasker-99.dist-info"  # the folder leads the module search path
    installed.mkdir()
    (installed / "METADATA").write_text("Name: pydustmasker\nVersion: 99\n")
    planned = planned_from(copy, finished[0])
    assert (planned["extract_features"], planned["draw_hairpins"]) == (1, 0)
