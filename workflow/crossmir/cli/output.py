"""Where commands write: an output file appears whole or not at all, and never in place of an input."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

import typer
from xopen import xopen

from crossmir.errors import DataError
from crossmir.files import written_whole

_STDIN, _STDOUT = 0, 1
_STDOUT_NAMES = "-", "/dev/stdout"


@contextmanager
def open_outputs(
    paths: Mapping[str, str | None], inputs: Sequence[str | None]
) -> Iterator[dict[str, TextIO]]:
    """Open those of some UTF-8 text files that are asked for, by name; see :func:`staged_outputs`."""
    wanted = {name: path for name, path in paths.items() if path is not None}
    with staged_outputs(list(wanted.values()), inputs) as staged, ExitStack() as stack:
        yield {
            name: stack.enter_context(xopen(path, "wt", threads=0, newline="\n"))
            for name, path in zip(wanted, staged, strict=True)
        }


@contextmanager
def staged_outputs(paths: Sequence[str], inputs: Sequence[str | None]) -> Iterator[list[str | Path]]:
    """Give the name to write each file under, or ``-`` for standard output, refusing any of the inputs."""
    if len({Path(path).resolve() for path in paths}) < len(paths):
        raise typer.BadParameter("two outputs go to the same place; give each its own file")
    sources = {_regular_file(source, _STDIN) for source in inputs if source} - {None}
    for path in paths:
        if _regular_file(path, _STDOUT) in sources:
            raise typer.BadParameter(
                f"{_name(path)} is also an input; write to another file", param_hint="the output"
            )
    try:
        with ExitStack() as stack:
            yield [stack.enter_context(_staged(path)) for path in paths]
    except BrokenPipeError:
        raise
    except OSError as error:
        # A failed write, unlike a failed open, does not say which file it was.
        suspects = [
            path for path in paths if not error.filename or Path(path).resolve().name in str(error.filename)
        ]
        if not suspects:
            raise
        names = " or ".join(map(_name, suspects))
        raise DataError(f"cannot write {names}: {error.strerror}; mend that or write elsewhere") from None


def _name(path: str) -> str:
    return "standard output" if path == "-" else path


def _regular_file(path: str, standard_stream: int) -> tuple[int, int] | None:
    """Identify a file, under whichever name, link or redirection it was reached."""
    try:
        status = os.fstat(standard_stream) if path == "-" else Path(path).stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def _staged(path: str) -> Iterator[str | Path]:
    """Give the name to write to, and move it into place on success. Streams are written directly."""
    if path in _STDOUT_NAMES:
        yield "-"
    elif Path(path).exists() and not (Path(path).is_file() and os.access(path, os.W_OK)):
        yield path  # a device or pipe, or else something that refuses to be opened
    else:
        with written_whole(Path(path).resolve()) as partial:
            yield partial


def is_stream(path: str) -> bool:
    """Tell standard output, a device or a pipe from a file."""
    return path in _STDOUT_NAMES or (Path(path).exists() and not Path(path).is_file())


def say(line: str) -> None:
    """Tell the user something, on standard error."""
    print(line, file=sys.stderr)


@contextmanager
def progress(visible: bool = True) -> Iterator[Callable[[str], None]]:
    """Give a function that shows a status line, if standard error is a terminal."""
    if not (visible and sys.stderr.isatty()):
        yield lambda status: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Working (the very first run also compiles)") as line:
        yield lambda status: line.update(Text(status))
