"""A process that imports the large libraries once, and then forks a copy of itself for each job.

Those imports take longer than the work of most jobs. No job runs in the launcher itself, so none can leave
anything behind for the next.
"""

import gc
import importlib
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import weakref
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

lazy from numba.core.registry import cpu_target

_LIBRARIES = (
    "snakemake.iocontainers",
    "pandas",
    "pyarrow.dataset",
    "pyarrow.parquet",
    "scipy.stats",
    "sklearn.model_selection",
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
)


class Launcher:
    """Runs Python scripts one at a time. Its process ends with the one that made it."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._connection, theirs = multiprocessing.Pipe()
        with theirs:
            command = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
            self._process = subprocess.Popen(command, env=environment, pass_fds=[theirs.fileno()])
        weakref.finalize(self, _dismiss, self._connection, self._process)

    def run(self, script: str) -> None:
        """Run a script in a process of its own, and raise ``CalledProcessError`` if it fails."""
        try:
            self._connection.send(script)
            status = self._connection.recv()
        except EOFError, ConnectionError:
            status = self._process.wait() or 1
        if status:
            raise subprocess.CalledProcessError(status, [sys.executable, script])


def _dismiss(connection: Connection, process: subprocess.Popen) -> None:
    connection.close()
    process.wait()  # so that the jobs' processor time counts as this process's children's


def _serve(connection: Connection) -> None:
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the jobs
    for library in _LIBRARIES:
        importlib.import_module(library)
    cpu_target.target_context.refresh()  # what Numba does before it loads its first kernel
    gc.freeze()  # or each job's collector would walk, and so copy, all of this
    with suppress(EOFError, ConnectionError):
        while True:
            job = multiprocessing.get_context("fork").Process(
                target=_run, args=(connection.recv(), on_interrupt)
            )
            job.start()
            job.join()
            connection.send(job.exitcode)
    os._exit(0)  # there is nothing to save, and unloading the libraries is slow


def _run(script: str, on_interrupt: Any) -> None:
    signal.signal(signal.SIGINT, on_interrupt)
    try:
        runpy.run_path(script, run_name="__main__")
    except (Exception, KeyboardInterrupt) as error:
        sys.excepthook(type(error), error, error.__traceback__)  # the job's own, which multiprocessing skips
        sys.exit(1)


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
