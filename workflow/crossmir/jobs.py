"""What every workflow script does before its work."""

import logging
import sys
from types import TracebackType

from crossmir.errors import DataError


def start_job(log_file: str) -> None:
    """Send messages, warnings and failures to the job's log; a data error also shows as one message."""
    logging.basicConfig(filename=log_file, filemode="w", format="%(asctime)s %(message)s")
    logging.getLogger("crossmir").setLevel(logging.INFO)
    logging.captureWarnings(True)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.error("the job failed", exc_info=error)
        if isinstance(error, DataError):
            print(f"error: {error}", file=sys.stderr)
        else:
            sys.__excepthook__(kind, error, trace)

    sys.excepthook = report
