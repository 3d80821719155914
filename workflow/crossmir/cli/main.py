"""The ``crossmir`` program: its commands, and how it ends when something goes wrong.

Command modules import the library lazily, so that ``--help`` loads none of it.
"""

import gc
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from types import FrameType
from typing import Annotated, NoReturn
lazy from importlib import metadata

import typer

from crossmir.cli.annotate import annotate
from crossmir.cli.config import config
from crossmir.cli.features import features
from crossmir.cli.fold import fold
from crossmir.cli.origin import origin
from crossmir.cli.predict import predict
from crossmir.cli.run import PassThrough, run
from crossmir.cli.scan import scan
from crossmir.cli.train import train
from crossmir.errors import DataError
from crossmir.interruption import abandon_work

_SECONDS_BETWEEN_LOOKS = 0.2  # for a signal that the system handed to another thread

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)
app.command()(fold)
app.command()(features)
app.command()(predict)
app.command()(origin)
app.command()(annotate)
app.command()(scan)
app.command()(train)
app.command(cls=PassThrough, options_metavar="[--quick] [TARGETS] [SNAKEMAKE OPTIONS]")(run)
app.command()(config)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"crossmir {metadata.version('crossmir')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Fold, classify and annotate microRNA precursors."""


def main() -> None:
    """Run the command line. A failure that users can mend is one line, and exit 1 (data) or 2 (usage)."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _die_of)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # --threads is the whole allowance

    if "" in sys.argv[1:]:  # it would pass for an option that was not given
        _fail("an argument is empty; is a shell variable unset?", exit_code=2)
    # Only the main thread hears signals, and only between calls, so it does no work of its own.
    outcome = ThreadPoolExecutor(1).submit(_invoke, sys.argv[1:] or ["--help"])
    while not wait([outcome], _SECONDS_BETWEEN_LOOKS).done:
        pass
    gc.freeze()  # or Python would spend a quarter of a second on cycles as it exits
    try:
        outcome.result()
    except typer.Exit as stop:
        sys.exit(stop.exit_code)
    except typer.TyperException as error:
        _fail(f"{error.format_message().rstrip('.')} (see --help)", error.exit_code)
    except DataError as error:
        _fail(str(error))
    except BrokenPipeError:
        _die_of(signal.SIGPIPE)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        _fail("out of memory; allow more, or use fewer --threads")


def _invoke(arguments: list[str]) -> None:
    command = typer.main.get_command(app)
    with command.make_context("crossmir", arguments) as context:
        command.invoke(context)


def _fail(message: str, exit_code: int = 1) -> NoReturn:
    """End with a message, without waiting for busy threads."""
    print(f"crossmir: error: {message}", file=sys.stderr, flush=True)
    abandon_work()
    os._exit(exit_code)


def _die_of(number: int, frame: FrameType | None = None) -> None:
    """End as shells expect of a signalled program: silently, at once, and leaving nothing half done."""
    abandon_work()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # a container's first process cannot be signalled
