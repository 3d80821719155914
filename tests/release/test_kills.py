import random
import subprocess
import time
from contextlib import suppress

import psutil

from installations import tiny_run
from tiny_study import tables

KILLS = 6


def kill_with_its_jobs(run):
    workflow = psutil.Process(run.pid)
    workflow.suspend()
    for process in [*workflow.children(recursive=True), workflow]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def count_files(folder):
    return sum(1 for _ in (folder / "results").rglob("*.*"))


def test_a_run_killed_again_and_again_ends_with_the_same_tables(from_make, unbroken, tmp_path):
    resume = [*tiny_run(tmp_path), "--cores", "2", "--rerun-incomplete"]
    # Killed just as a file appears, a job is caught writing its outputs.
    for files in sorted(random.Random(1).sample(range(1, count_files(unbroken) - 10), KILLS)):
        with subprocess.Popen(["crossmir", *resume], cwd=tmp_path, env=from_make.environment) as run:
            while run.poll() is None and count_files(tmp_path) < files:
                time.sleep(0.005)
            kill_with_its_jobs(run)
        assert run.returncode < 0
        from_make.crossmir(tmp_path, *resume, "--unlock")
    from_make.crossmir(tmp_path, *resume)
    assert tables(tmp_path) == tables(unbroken)
