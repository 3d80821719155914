"""Where commands write: an output file appears whole or not at all, and never in place of an input."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer
from xopen import xopen

from crossmir.errors import DataError

_STDIN, _STDOUT = 0, 1


@contextmanager
def open_output(path: str, inputs: Iterable[str]) -> Iterator[TextIO]:
    """Open a UTF-8 text file, or standard output for ``-``, refusing it if it is one of the inputs."""
    name = "standard output" if path == "-" else path
    target = _regular_file(path, _STDOUT)
    if target and target in (_regular_file(source, _STDIN) for source in inputs):
        raise typer.BadParameter(f"{name} is also an input; write to another file", param_hint="the output")
    try:
        with _staged(path) as staged, xopen(staged, "wt", threads=0, newline="\n") as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.filename and Path(path).resolve().name not in str(error.filename):
            raise  # about another file, such as the compile cache
        raise DataError(f"cannot write {name}: {error.strerror}; mend that or write elsewhere") from None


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
    if path in ("-", "/dev/stdout"):
        yield "-"
    elif Path(path).exists() and not (Path(path).is_file() and os.access(path, os.W_OK)):
        yield path  # a device or pipe, or else something that refuses to be opened
    else:
        final = Path(path).resolve()
        partial = final.with_name(f".partial-{secrets.token_hex(4)}-{final.name}")
        try:
            yield partial
            if final.exists():
                shutil.copymode(final, partial)
            partial.replace(final)
        finally:
            partial.unlink(missing_ok=True)
