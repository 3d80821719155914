"""Every change to Snakemake's internals, each for something that it offers no option for."""

import shlex
import sys
import threading
from collections.abc import AsyncIterator
from functools import cache
from typing import Any

from snakemake.executors.local import RealExecutor
from snakemake.jobs import Job
from snakemake.rules import Rule
from snakemake.script import PythonScript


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


def judge_by_record(rule: Rule) -> None:
    """Repeat a rule's jobs if their results are not those on record, and not for their script's date.

    Snakemake does the opposite: it trusts a result of unknown settings, and reruns for an edited comment.
    The rule must follow its script's content through a param. Other rules are judged as before.
    """
    _rules_judged_by_record().append(rule)


@cache
def _rules_judged_by_record() -> list[Rule]:
    rules: list[Rule] = []
    older_than_script = Job.outputs_older_than_script_or_notebook

    async def outdated_outputs(job: Job) -> AsyncIterator[str]:
        if not any(job.rule is rule for rule in rules):
            async for file in older_than_script(job):
                yield file
        else:
            for file in job.output:
                if await file.exists() and not await _is_on_record(file, job):
                    yield file

    Job.outputs_older_than_script_or_notebook = outdated_outputs
    return rules


async def _is_on_record(output: Any, job: Job) -> bool:
    """Tell whether a file is what the job wrote, as far as Snakemake's records can tell."""
    persistence = job.dag.workflow.persistence
    record = persistence.metadata(output)
    if record is None:
        return False
    if record.endtime == (await output.mtime()).local_or_storage():
        return True
    # Touched, or replaced? Only the records of the jobs that read it hold its checksum.
    readers = (reader for reader, files in job.dag.depending[job].items() if output in files)
    checksums = {checksum for reader in readers for checksum in persistence.input_checksums(reader, output)}
    return checksums <= {None} or await output.checksum(0, force=True) in checksums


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
