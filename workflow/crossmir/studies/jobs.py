"""What every workflow script does before its work."""

import atexit
import logging
import resource
import sys
from types import TracebackType

from crossmir.errors import DataError

logger = logging.getLogger(__name__)


def start_job(log_file: str) -> None:
    """Send messages, failures and the job's cost to its log. A fault of data or disk shows as one line."""
    logging.basicConfig(filename=log_file, filemode="w", format="%(asctime)s %(message)s")
    logging.getLogger("crossmir").setLevel(logging.INFO)
    logging.captureWarnings(True)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.error("the job failed", exc_info=error)
        if isinstance(error, DataError | OSError):
            print(f"error: {error}", file=sys.stderr)
        else:
            sys.__excepthook__(kind, error, trace)

    sys.excepthook = report
    atexit.register(_log_cost)


def _log_cost() -> None:
    # Snakemake's benchmark directive samples every few seconds, and so misses peaks.
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    logger.info("cost: %.1f s of processor, %.0f MB", usage.ru_utime + usage.ru_stime, megabytes)
