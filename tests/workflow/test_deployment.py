"""The workflow as a module of another, and the files that deploy it."""

import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import yaml

from crossmir.paths import project_file
from crossmir.tables import read_table
from loopback import serve

CDS = project_file("resources", "cds")
USERS_SNAKEFILE = """
import sys
from crossmir.paths import project_file

module crossmir:
    snakefile: project_file("Snakefile")
    config: config
    prefix: "theirs"

use rule * from crossmir as crossmir_*

use rule draw_hairpins from crossmir as crossmir_draw_hairpins with:
    resources: mem_mb=2000

rule count_species:
    default_target: True
    input: "theirs/results/mine/lopes/species.tsv"
    output: "<results>/lines.txt"
    run:
        assert Path(sys.executable).exists()
        shell("wc -l < {input} > {output}")
"""


def run_as_module(folder, *arguments, **changes):
    config = {"name": "mine", "positives": "mirbase21", "lopes": {"species": ["dme", "dre"]}}
    config |= {"cds": {"dme": "bundled", "dre": "bundled"}, "pseudo_hairpins": {"count": 100}, **changes}
    (folder / "Snakefile").write_text(USERS_SNAKEFILE)
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    python = folder / "my env" / Path(sys.executable).relative_to(sys.prefix)
    if not python.exists():
        (folder / "my env").symlink_to(sys.prefix)
    command = [python, "-m", "snakemake", *arguments, "--cores", "1", "--configfile", "mine.yaml"]
    return subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def test_another_workflow_builds_on_this_one_under_a_prefix(tmp_path):
    (tmp_path / "fish.fa.gz").symlink_to(CDS / "dre.fa.gz")
    with serve() as server:
        cds = {"dme": server.offer("/fly.fa.gz", (CDS / "dme.fa.gz").read_bytes()), "dre": "fish.fa.gz"}
        run = run_as_module(tmp_path, cds=cds)
    assert run.returncode == 0, run.stdout
    assert (tmp_path / "results/lines.txt").read_text().strip() == "3"
    assert read_table(tmp_path / "theirs/results/mine/lopes/species.tsv")["species"].tolist() == [
        "dme",
        "dre",
    ]
    planned = run_as_module(tmp_path, "crossmir_all", "--dry-run", cds=cds).stdout
    assert "crossmir_write_report" in planned
    assert "crossmir_draw_hairpins" not in planned


def test_a_module_names_a_missing_source_too(tmp_path):
    with serve() as server:
        run = run_as_module(tmp_path, mirror=server.address, cds={"dre": "bundled"})
    assert run.returncode == 1
    assert "HTTP 404" in run.stdout
    assert not (tmp_path / "results/lines.txt").exists()


def test_the_wheel_holds_the_workflow_where_an_installation_looks_for_it(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=project_file(), check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert [name for name in names if not name.startswith("crossmir/")] == []
    needed = "Snakefile", "config/quick.yaml", "resources/models/detector.npz"
    needed += "workflow/rules/lopes/data.smk", "profiles/default/config.yaml"
    needed += "results/reference/study/lopes/tables/claims.tsv", "resources/near_copy_groups.npz"
    assert {f"crossmir/project/{name}" for name in needed} <= names


def test_the_conda_environment_holds_the_pins():
    environment = yaml.safe_load(project_file("envs", "crossmir.yaml").read_bytes())
    assert (
        environment["dependencies"][-1]["pip"]
        == project_file("envs", "requirements.txt").read_text().splitlines()
    )


def test_the_slurm_profile_groups_rules_that_exist():
    profile = yaml.safe_load(project_file("workflow", "profiles", "slurm", "config.yaml").read_bytes())
    text = "".join(file.read_text() for file in project_file("workflow", "rules").rglob("*.smk"))
    assert profile["groups"].keys() <= set(re.findall(r"^(?:rule|use rule \w+ as) (\w+)", text, re.M))
    assert profile["group-components"].keys() == set(profile["groups"].values())
