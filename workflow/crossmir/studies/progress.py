"""A run's progress in a few lines. Snakemake's log file still gets everything."""

import logging
import sys
from collections.abc import Callable

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

_STEPS = 10
# Snakemake gives these messages no event to tell them by.
_ROUTINE = ("Assuming unrestricted", "Building DAG", "Using shell", "Conda environments", "Select jobs")


def show_brief_progress(when_nothing_to_do: Callable[[], None]) -> None:
    """Keep the routine off the terminal, and print a line for each tenth of the jobs. Errors stay."""

    def is_shown(record: logging.LogRecord) -> bool:
        event, details = getattr(record, "event", None), vars(record)
        if record.levelno > logging.INFO:
            return True
        if event == LogEvent.RUN_INFO:
            _say(f"Running {details['stats']['total']} jobs. A first run also compiles the kernels.")
        elif event == LogEvent.PROGRESS:
            done, total = details["done"], details["total"]
            if done * _STEPS // total > (done - 1) * _STEPS // total:
                _say(f"{done} of {total} jobs done")
        elif record.msg == NOTHING_TO_BE_DONE_MSG:
            _say("Everything is up to date.")
            when_nothing_to_do()
            return False
        return event is None and not str(record.msg).startswith(_ROUTINE)

    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(is_shown)


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
