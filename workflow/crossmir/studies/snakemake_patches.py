"""Every change to Snakemake's internals, each for something that it offers no option for."""

import logging
import os
import shlex
import signal
import sys
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

import psutil
from snakemake.executors.local import Executor as LocalExecutor
from snakemake.executors.local import RealExecutor
from snakemake.jobs import Job
from snakemake.rules import Rule
from snakemake.script import PythonScript

from crossmir.studies.launcher import Launcher

_JOBS_PER_LAUNCHER = 3  # fewer do not repay its imports
# What Snakemake sets for each job.
_THREAD_VARIABLES = [f"{name}_NUM_THREADS" for name in ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")]
_TMPDIR_VARIABLES = ["TMPDIR", "TMP", "TEMPDIR", "TEMP"]


@cache
def quote_python_path() -> None:
    """Let jobs start from a Python whose path holds a space, which Snakemake hands to the shell unquoted.

    See https://github.com/snakemake/snakemake/issues/2645 for scripts, and issue 3211 there for spawned jobs.
    """
    quoted = shlex.quote(sys.executable)
    if quoted == sys.executable:
        return
    run_script, format_job = PythonScript._execute_cmd, RealExecutor.format_job_exec

    def run_quoted_script(script: PythonScript, command: str, **fields: Any) -> Any:
        return run_script(script, command.replace("{py_exec}", "{py_exec:q}"), **fields)

    def format_quoted_job(executor: RealExecutor, job: Job) -> str:
        return format_job(executor, job).replace(f"{sys.executable} -m snakemake", f"{quoted} -m snakemake")

    PythonScript._execute_cmd, RealExecutor.format_job_exec = run_quoted_script, format_quoted_job


def fork_jobs(rules: Collection[Rule], workflow: Any) -> None:
    """Have a local run start these rules' scripts from launchers, and not each in a new Python.

    That is only for one-thread jobs in Snakemake's own environment, and on Linux, where forking is safe.
    """
    names = {rule.name for rule in rules}
    jobs = sum(job.rule.name in names for job in workflow.dag.needrun_jobs())
    is_local = isinstance(workflow.scheduler._executor, LocalExecutor)
    if not (sys.platform == "linux" and is_local and jobs >= _JOBS_PER_LAUNCHER * workflow.cores):
        return
    run_in_new_python = PythonScript.execute_script
    idle: defaultdict[str, list[Launcher]] = defaultdict(list)

    def run_from_launcher(fname: str, tmpdir: str) -> None:
        try:
            launcher = idle[tmpdir].pop()
        except IndexError:
            variables = dict.fromkeys(_THREAD_VARIABLES, "1") | dict.fromkeys(_TMPDIR_VARIABLES, tmpdir)
            launcher = Launcher(os.environ | variables)
        launcher.run(fname)
        idle[tmpdir].append(launcher)  # not after a failure, which may be the launcher's

    def execute(script: PythonScript, fname: str, edit: bool = False) -> None:
        wrapped = script.conda_env or script.container_img or script.env_modules or script.bench_record
        if wrapped or script.threads > 1 or script.rulename not in names:
            run_in_new_python(script, fname, edit)
        else:
            run_from_launcher(fname, script.resources.tmpdir)

    PythonScript.execute_script = execute


def judge_by_record(rule: Rule) -> None:
    """Repeat a rule's jobs if their results or inputs are not those on record, and not for the script's date.

    Snakemake does the opposite: it trusts a result of unknown settings, and reruns for an edited comment.
    The rule must follow its script's content through a param. Other rules are judged as before.
    """
    _judges()[id(rule)] = _outputs_off_record


def ignore_script_date(rule: Rule) -> None:
    """Keep a rule's results when its script is newer, as it is after each installation."""
    _judges()[id(rule)] = _no_outputs


@cache
def _judges() -> dict[int, Callable[[Job], Awaitable[list[str]]]]:
    """Return, by a rule's identity, what names its jobs' outdated outputs in place of the script's date."""
    judges: dict[int, Callable[[Job], Awaitable[list[str]]]] = {}
    older_than_script = Job.outputs_older_than_script_or_notebook

    async def outdated_outputs(job: Job) -> AsyncIterator[str]:
        if id(job.rule) in judges:
            for file in await judges[id(job.rule)](job):
                yield file
        else:
            async for file in older_than_script(job):
                yield file

    Job.outputs_older_than_script_or_notebook = outdated_outputs
    return judges


async def _no_outputs(job: Job) -> list[str]:
    return []


async def _outputs_off_record(job: Job) -> list[str]:
    outputs = [file for file in job.output if await file.exists()]
    if await _has_other_inputs(job):
        return outputs
    return [file for file in outputs if not await _is_on_record(file, job)]


async def _has_other_inputs(job: Job) -> bool:
    """Tell whether another job's file has changed since this one read it, though no date says so."""
    persistence = job.dag.workflow.persistence
    outputs_dated = all([await _has_recorded_date(file, job) for file in job.output])
    for file in chain.from_iterable(job.dag.dependencies[job].values()):
        if not await file.exists() or (outputs_dated and await _has_recorded_date(file, job)):
            continue
        if not await _matches(file, persistence.input_checksums(job, file)):
            return True
    return False


async def _is_on_record(output: Any, job: Job) -> bool:
    """Tell whether a file is what the job wrote, as far as Snakemake's records can tell."""
    persistence = job.dag.workflow.persistence
    if persistence.metadata(output) is None:
        return False
    if await _has_recorded_date(output, job):
        return True
    # Touched, or replaced? Only the records of the jobs that read it hold its checksum.
    readers = (reader for reader, files in job.dag.depending[job].items() if output in files)
    checksums = {checksum for reader in readers for checksum in persistence.input_checksums(reader, output)}
    return await _matches(output, checksums)


async def _has_recorded_date(file: Any, job: Job) -> bool:
    record = job.dag.workflow.persistence.metadata(file)
    return (
        record is not None
        and await file.exists()
        and record.endtime == (await file.mtime()).local_or_storage()
    )


async def _matches(file: Any, checksums: set[str | None]) -> bool:
    """Tell whether a file has one of the recorded checksums, if there are any."""
    return checksums <= {None} or await file.checksum(0, force=True) in checksums


def report_by_default(rule: Rule, instead_of: str) -> None:
    """Have ``--report`` without a target cover a rule's inputs, and not those of the default target.

    Snakemake gives up on a report if any file of its target is missing, as after a run of one study.
    """
    workflow, create_report = rule.workflow, rule.workflow.create_report

    def create_report_of_rule(**settings: Any) -> None:
        if workflow.default_target == instead_of:
            workflow.default_target = rule.name
        create_report(**settings)

    workflow.create_report = create_report_of_rule


def keep_one_timer(scheduler: Any) -> None:
    """Wake the scheduler by one timer under a limit on the rate of jobs, which is on by default.

    Snakemake starts a timer at each wake, so every finished job adds a chain that polls until the run ends.
    """
    pending: list[threading.Timer] = []

    def wake_after(seconds: float) -> None:
        if pending:
            pending.pop().cancel()
        timer = threading.Timer(seconds, scheduler._open_jobs.release)
        timer.daemon = True
        timer.start()
        pending.append(timer)

    scheduler._schedule_reevalutation = wake_after


def stop_jobs_on_signal(scheduler: Any) -> None:
    """End a local run at once on Ctrl-C or SIGTERM, and have the outputs of its unfinished jobs removed.

    Snakemake waits for running jobs after SIGTERM, and for those deep in a kernel after Ctrl-C too.
    """

    def stop(number: int, frame: object) -> None:
        if not scheduler._user_kill:
            scheduler._user_kill = "signal"  # it starts no more jobs, and clears up after those that fail
            logging.disable()  # which are no errors
            print("Stopped. The same command goes on from the finished jobs.", file=sys.stderr)
            threading.Thread(target=_end_jobs, args=[number], daemon=True).start()
            scheduler._open_jobs.release()

    if isinstance(scheduler._executor, LocalExecutor):
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, stop)


def _end_jobs(number: int) -> None:
    """Give jobs a moment to delete their partial files, then kill them and any that were just starting."""
    if number != signal.SIGINT:  # Ctrl-C has reached them already
        _signal_jobs(signal.SIGINT)
    while True:
        time.sleep(0.3)
        _signal_jobs(signal.SIGKILL)


def _signal_jobs(number: int) -> None:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.send_signal(number)
