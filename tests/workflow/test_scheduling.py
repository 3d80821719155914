"""How jobs are started and shown. Downloads from a loopback server are the cheapest jobs to try it on."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest
import yaml

from crossmir.paths import project_file
from crossmir.studies.snakemake_patches import keep_one_timer
from loopback import serve

SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", project_file("Snakefile")]
CROSSMIR_RUN = [sys.executable, "-c", "from crossmir.cli.main import main; main()", "run"]
SLURM_PROFILE = ["--profile", project_file("workflow", "profiles", "slurm"), "--executor", "local"]
GENE = b">gene\n" + b"ATGGCC" * 100 + b"\n"


def fill_mirror(folder, command, species=("dme", "dre")):
    """Download each species' CDS, on a machine that cannot execute its `cbc`."""
    solver = folder / "cbc"
    solver.write_bytes(b"\0 for another processor")
    solver.chmod(0o755)
    environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    with serve() as server:
        cds = {code: server.offer(f"/{code}.fa", GENE) for code in species}
        config = {"positives": "mirbase21", "cds": cds, "lopes": {"species": list(species)}}
        (folder / "test.yaml").write_text(yaml.safe_dump(config))
        command = [*command, "--cores", "8", "--configfile", "test.yaml", "--", "fill_mirror"]
        return subprocess.run(
            command, cwd=folder, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )


def test_the_simulated_machine_cannot_run_snakemake_s_default_scheduler(tmp_path):
    run = fill_mirror(tmp_path, [*SNAKEMAKE, "--workflow-profile", "none"])
    assert run.returncode != 0
    assert "Exec format error" in run.stdout


def test_plain_snakemake_needs_no_solver_and_downloads_three_at_once(tmp_path):
    run = fill_mirror(tmp_path, SNAKEMAKE, species=("dme", "dre", "hsa", "mmu"))
    assert run.returncode == 0, run.stdout
    events = re.findall(r"^localrule download_source|^Finished job", run.stdout, re.M)
    assert events.index("Finished job") == 3


def test_the_slurm_profile_needs_no_solver_and_a_user_s_limits_hold(tmp_path):
    limits = ["--max-jobs-per-timespan", "1/1s", "--resources", "downloads=5"]
    run = fill_mirror(tmp_path, [*SNAKEMAKE, *SLURM_PROFILE, "--workflow-profile", "none", *limits])
    assert run.returncode == 0, run.stdout
    assert set(re.findall(r"Execute (\d+) jobs", run.stdout)) == {"1"}
    assert "downloads=5" in run.stdout


def test_the_quick_run_needs_no_solver_and_shows_only_progress(tmp_path):
    run = fill_mirror(tmp_path, [*CROSSMIR_RUN, "--quick"])
    assert run.returncode == 0, run.stdout
    assert "3 of 3 jobs done" in run.stdout
    assert len(run.stdout.splitlines()) < 12, run.stdout
    assert "localrule download_source" in next((tmp_path / ".snakemake" / "log").iterdir()).read_text()


def test_the_quick_run_shows_an_error_and_its_log(tmp_path):
    run = fill_mirror(tmp_path, [*CROSSMIR_RUN, "--quick", "--config", "fill_mirror=test.yaml"])
    assert run.returncode == 1
    assert re.search(r"^error: .*test.yaml", run.stdout, re.M)
    assert "log: logs/quick/fill_mirror.log" in run.stdout


@pytest.mark.parametrize("wakes", [1, 20])
def test_one_timer_wakes_the_scheduler(wakes):
    scheduler = SimpleNamespace(_open_jobs=threading.Semaphore(0))
    keep_one_timer(scheduler)
    before = set(threading.enumerate())
    for seconds in [1000] * (wakes - 1) + [0]:
        scheduler._schedule_reevalutation(seconds)
    for timer in set(threading.enumerate()) - before:
        timer.join(10)
        assert not timer.is_alive()
    assert [scheduler._open_jobs.acquire(blocking=False) for _ in range(2)] == [True, False]


DEAF_JOB = """
from crossmir.studies.snakemake_patches import stop_jobs_on_signal
onstart:
    stop_jobs_on_signal(workflow.scheduler)
rule deaf:
    output: "half"
    shell: "trap '' INT TERM; touch half; sleep 60; touch waited_for"
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_running_jobs_and_leaves_neither_their_files_nor_a_lock(tmp_path, number):
    (tmp_path / "Snakefile").write_text(DEAF_JOB)
    command = [sys.executable, "-m", "snakemake", "--cores", "1"]
    with subprocess.Popen(
        command, cwd=tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as run:
        while run.poll() is None and not (tmp_path / "half").exists():
            time.sleep(0.02)
        run.send_signal(number)
    assert run.returncode != 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [".snakemake", "Snakefile"]
    assert not list(tmp_path.glob(".snakemake/locks/*"))


FORKED_JOBS = """
from crossmir.studies.snakemake_patches import fork_jobs, stop_jobs_on_signal
onstart:
    fork_jobs(workflow.rules, workflow)
    stop_jobs_on_signal(workflow.scheduler)
rule all:
    input: "1.half", "2.half"
rule slow:
    output: "{number}.half"
    script: "slow.py"
"""
SLOW_SCRIPT = """
import os, sys, time
print("forked:", "sklearn" in sys.modules, "threads:", os.environ["OMP_NUM_THREADS"], flush=True)
open(snakemake.output[0], "w").close()
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux only")
def test_ctrl_c_ends_a_forked_job_and_its_launcher(tmp_path):
    (tmp_path / "Snakefile").write_text(FORKED_JOBS)
    (tmp_path / "slow.py").write_text(SLOW_SCRIPT)
    with subprocess.Popen(
        [sys.executable, "-m", "snakemake", "--cores", "1"],
        cwd=tmp_path,
        env=os.environ | {"OMP_NUM_THREADS": "7"},
        text=True,
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not list(tmp_path.glob("*.half")):
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        output, _ = run.communicate(timeout=120)  # which waits for every process that holds the pipe
    assert "forked: True threads: 1" in output
    assert run.returncode != 0
    assert not list(tmp_path.glob("*.half"))
