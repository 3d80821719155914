"""The data rules through Snakemake, with sources on a loopback server or on disk."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from crossmir.paths import project_file
from crossmir.studies.detector.sources import CDS_SPECIES
from crossmir.tables import read_table
from loopback import serve

TARGET = "describe_data"
CDS = project_file("resources", "cds")


def start(folder, *arguments, limit=resource.RLIM_INFINITY, **changes):
    config = {"name": "test", "positives": "mirbase21", "lopes": {"species": ["dme", "mdm"]}}
    config |= {"pseudo_hairpins": {"count": 100}, **changes}
    (folder / "test.yaml").write_text(yaml.safe_dump(config))
    python = folder / "my env" / Path(sys.executable).relative_to(sys.prefix)
    command = [python, "-m", "snakemake", *arguments, "-c1", "-s", project_file("Snakefile")]
    return subprocess.Popen(
        [*command, "--configfile", "test.yaml"],
        cwd=folder,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        process_group=0,
        preexec_fn=lambda: restrict(limit),
    )


def restrict(file_size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it


def snakemake(folder, *arguments, **changes):
    with start(folder, *arguments, **changes) as run:
        output = run.communicate()[0]
    return subprocess.CompletedProcess(run.args, run.returncode, output)


def redrawn(folder, **changes):
    run = snakemake(folder, TARGET, "-n", "--max-checksum-file-size", "1", **changes)  # as if all were large
    assert run.returncode == 0, run.stdout
    return re.findall(r"wildcards: species=(\w+)", run.stdout)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my study").mkdir()
    (tmp_path / "my study" / "my env").symlink_to(sys.prefix)
    return tmp_path / "my study"


def test_the_detector_s_sources_do_not_follow_the_species_table(tmp_path):
    table = read_table(project_file("config", "species.tsv"))
    table[table["species"].isin(["dme", "hsa"])].to_csv(tmp_path / "two.tsv", sep="\t", index=False)
    command = [sys.executable, "-m", "snakemake", "-n", "collect_examples", "-s", project_file("Snakefile")]
    command += ["--config", "species_table=two.tsv", "mirror=empty"]
    planned = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True, check=True).stdout
    assert set(re.findall(r"cds/(\w+)\.fa", planned)) == set(CDS_SPECIES)


def test_missing_sources_stop_a_run_before_any_job_but_not_a_dry_run(folder):
    with serve() as server:
        assert snakemake(folder, TARGET, "-n", mirror=server.address).returncode == 0
        assert server.requests == []
        run = snakemake(folder, TARGET, mirror=server.address, cds={"dme": "absent.fa"})
    assert run.returncode == 1
    assert "cds/dme.fa.gz: no such file: absent.fa\n  cds/mdm.fa.gz: HTTP 404" in run.stdout
    assert "Traceback" not in run.stdout
    assert not (folder / "results").exists()


def test_a_filled_mirror_serves_a_run_and_only_what_changes_runs_again(folder):
    with serve() as server:
        server.offer("/cds/dme.fa.gz", (CDS / "dme.fa.gz").read_bytes())
        server.offer("/cds/mdm.fa.gz", (CDS / "ath.fa.gz").read_bytes())
        run = snakemake(folder, "fill_mirror", mirror=server.address, fill_mirror="my mirror")
    assert run.returncode == 0, run.stdout
    run = snakemake(folder, TARGET, mirror="my mirror")
    assert run.returncode == 0, run.stdout

    results = folder / "results" / "test"
    origins = read_table(results / "sources.tsv")["origin"]
    assert origins.tolist() == ["my mirror/cds/dme.fa.gz", "my mirror/cds/mdm.fa.gz", "bundled"]
    species = read_table(results / "lopes" / "species.tsv")[["species", "train_size", "shrunk"]]
    assert species.to_numpy().tolist() == [["dme", 60, False], ["mdm", 55, True]]

    assert "Nothing to be done" in snakemake(folder, TARGET, mirror="my mirror").stdout
    swapped = {"lopes": {"species": ["mdm", "hsa"]}, "cds": {"hsa": "bundled"}}
    assert redrawn(folder, mirror="my mirror", **swapped) == ["hsa"]
    assert redrawn(folder, mirror="my mirror", stand_ins={"mdm": "dme"}) == ["mdm"]
    for file in (folder / "my mirror/cds").iterdir():
        file.touch()
    assert redrawn(folder, mirror="my mirror") == []
    os.utime(shutil.copyfile(CDS / "dre.fa.gz", folder / "my mirror/cds/dme.fa.gz"), (0, 0))
    assert redrawn(folder, mirror="my mirror") == ["dme"]


def test_a_download_counts_by_its_content_and_outlasts_a_new_installation(folder):
    with serve() as server:
        server.offer("/cds/dme.fa.gz", (CDS / "dme.fa.gz").read_bytes())
        settings = {"lopes": {"species": ["dme"]}, "mirror": server.address}
        assert snakemake(folder, TARGET, **settings).returncode == 0
    (download,) = folder.glob("resources/downloads/*/cds/dme.fa.gz")
    os.utime(download, (0, 0))  # older than the script that fetched it
    assert "Nothing to be done" in snakemake(folder, TARGET, "-n", **settings).stdout
    os.utime(shutil.copyfile(CDS / "dre.fa.gz", download), (0, 0))
    assert redrawn(folder, **settings) == ["dme"]


def test_neither_a_full_disk_nor_ctrl_c_leaves_a_file_that_counts_as_done(folder):
    fly = {"lopes": {"species": ["dme"], "repetitions": 100}, "cds": {"dme": "bundled"}}
    data, log = folder / "results/test/lopes/data/dme", folder / "logs/test/lopes/data/dme.log"
    run = snakemake(folder, TARGET, limit=1_000_000, **fly)  # room for hairpins.tsv, but not for samples.tsv
    assert run.returncode == 1
    assert re.search(r"^error: .*File too large", run.stdout, re.M)
    assert not list(data.glob("*"))

    log.unlink()
    with start(folder, TARGET, **fly) as run:
        while run.poll() is None and not log.exists():
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        run.communicate()
    assert run.returncode != 0
    assert snakemake(folder, TARGET, "--rerun-incomplete", **fly).returncode == 0
    assert read_table(data / "samples.tsv")["repetition"].nunique() == 100
