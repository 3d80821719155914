"""What users stored with an earlier release still works."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

from crossmir import load_detector, predict
from samples import hairpin

RELEASES = sorted(config.parent for config in Path(__file__).parent.glob("*/config"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture
def plan(release, tmp_path):
    """Plan a run in a folder that holds the release's config, and give all that it printed."""
    shutil.copytree(release / "config", tmp_path / "config")
    (tmp_path / "mirror").mkdir()

    def run(*arguments):
        command = [Path(sys.executable).with_name("crossmir"), "run", "--dry-run", *arguments]
        command += ["--config", "mirror=mirror"]
        run = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout + run.stderr

    return run


def test_the_config_and_species_table_plan_the_full_study(plan, tmp_path):
    table = tmp_path / "config" / "species.tsv"
    *kept, dropped = table.read_text().splitlines(keepends=True)
    table.write_text("".join(kept))  # to tell it from today's table
    printed = plan("--configfile", "config/config.yaml", "config/mirror.yaml")
    assert "results/full/report.html" in printed
    planned = {
        line.split()[0] for line in (*kept, dropped) if f"/lopes/features/{line.split()[0]}." in printed
    }
    assert planned == {line.split()[0] for line in kept[1:]}


def test_the_slurm_profile_plans_the_quick_study(plan):
    printed = plan("--configfile", "config/quick.yaml", "--profile", "config/slurm")
    assert "results/quick/report.html" in printed
    assert "Group job" in printed


def test_the_detector_opens_whole(release):
    with ZipFile(release / "detector.npz") as archive:
        header = json.loads(archive.read("header.json"))
    detector = load_detector(release / "detector.npz")
    assert len(detector.format1.members) == header["members"]
    assert list(detector.format1.features) == header["features"]
    assert detector.card == header["card"]


def test_the_detector_scores_as_it_did(release):
    expected = pd.read_csv(release / "probabilities.tsv", sep="\t")
    hairpins = {name: hairpin(name) for name in expected["id"]}
    scored = predict(hairpins, model=release / "detector.npz", reference="none")
    assert scored["probability"].tolist() == pytest.approx(expected["probability"].tolist(), rel=1e-3)
