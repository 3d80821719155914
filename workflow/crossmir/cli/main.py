"""The ``crossmir`` program: its commands, and how it ends when something goes wrong.

Command modules import the library inside their functions, so that ``--help`` loads none of it.
"""

import os
import signal
import sys
from types import FrameType
from typing import Annotated, NoReturn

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
        from importlib.metadata import version

        print(f"crossmir {version('crossmir')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Fold, classify and annotate microRNA precursors."""


class _Signalled(BaseException):
    """Unwinds the stack, which removes partial output, before a signal ends the process."""


def main() -> None:
    """Run the command line. A failure that users can mend is one line, and exit 1 (data) or 2 (usage)."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _unwind)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # --threads is the whole allowance

    if "" in sys.argv[1:]:  # it would pass for an option that was not given
        _fail("an argument is empty; is a shell variable unset?", exit_code=2)
    command = typer.main.get_command(app)
    try:
        with command.make_context("crossmir", sys.argv[1:] or ["--help"]) as context:
            command.invoke(context)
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
    except _Signalled as signalled:
        _die_of(signalled.args[0])


def _unwind(number: int, frame: FrameType | None) -> None:
    raise _Signalled(number)


def _fail(message: str, exit_code: int = 1) -> NoReturn:
    print(f"crossmir: error: {message}", file=sys.stderr)
    sys.exit(exit_code)


def _die_of(number: int) -> None:
    """End as shells expect of a signalled program: silently, and without waiting for busy threads."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
