import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tiny_study import tables, tiny_options

KILLS = 6


def command(folder, *arguments):
    return [sys.executable, "-m", "snakemake", "--cores", "2", *arguments, *tiny_options(folder)]


def kill_with_its_jobs(run):
    workflow = psutil.Process(run.pid)
    workflow.suspend()
    for process in [*workflow.children(recursive=True), workflow]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def count_files(folder):
    return sum(1 for _ in (folder / "results").rglob("*.*"))


def test_a_run_killed_again_and_again_ends_with_the_same_tables(tmp_path_factory):
    unbroken, broken = tmp_path_factory.mktemp("unbroken"), tmp_path_factory.mktemp("broken")
    subprocess.run(command(unbroken), cwd=unbroken, check=True)
    # Killed just as a file appears, a job is caught writing its outputs.
    for files in sorted(random.Random(1).sample(range(1, count_files(unbroken) - 10), KILLS)):
        with subprocess.Popen(command(broken, "--rerun-incomplete"), cwd=broken) as run:
            while run.poll() is None and count_files(broken) < files:
                time.sleep(0.005)
            kill_with_its_jobs(run)
        assert run.returncode < 0
        subprocess.run(command(broken, "--unlock"), cwd=broken, check=True)
    subprocess.run(command(broken, "--rerun-incomplete"), cwd=broken, check=True)
    assert tables(broken) == tables(unbroken)
