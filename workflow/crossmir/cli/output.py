"""Where commands write: files appear whole or not at all, and never in place of an input or each other."""

import io
import os
import stat
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TextIO

import typer
from xopen import xopen
lazy from rich.console import Console
lazy from rich.text import Text

from crossmir.errors import DataError
from crossmir.files import written_whole
from crossmir.interruption import cleaned_up, uninterrupted

_STDIN, _STDOUT, _STDERR = range(3)
_MOST_LINKS = 40  # as in Linux


@contextmanager
def open_outputs(
    paths: Mapping[str, str | None], inputs: Sequence[str | None]
) -> Iterator[dict[str, TextIO]]:
    """Open those of some UTF-8 text files that are asked for, by name; see :func:`open_binary_outputs`."""
    wanted = {name: path for name, path in paths.items() if path is not None}
    with open_binary_outputs(list(wanted.values()), inputs) as files, ExitStack() as stack:
        yield {
            name: stack.enter_context(xopen(file, "wt", threads=0, newline="\n"))
            for name, file in zip(wanted, files, strict=True)
        }


@contextmanager
def open_binary_outputs(paths: Sequence[str], inputs: Sequence[str | None]) -> Iterator[list[BinaryIO]]:
    """Open files that all take their names when the block succeeds. Streams are written directly."""
    check_outputs(paths, inputs)
    with ExitStack() as staged:
        with ExitStack() as opened:
            yield [opened.enter_context(_open(path, staged)) for path in paths]
        with uninterrupted:
            staged.close()


def check_outputs(paths: Sequence[str], inputs: Sequence[str | None]) -> None:
    """Refuse a folder, and any output that would destroy an input, another output or the messages."""
    # A reference may be named with a tilde that the shell left alone.
    named = [os.path.expanduser(path) for path in inputs if path]  # noqa: PTH111 (Path's raises for ~nobody)
    sources = {_regular_file(_STDIN if path == "-" else Path(path)) for path in named}
    messages = _regular_file(_STDERR)
    taken: dict[Hashable, str] = {}
    for path in paths:
        with _blamed_on(path):
            if path.endswith(("/", "/.", "/..")) or (path != "-" and Path(path).is_dir()):
                _refuse(f"{path} is a folder; name a file in it")
            place = _place(path)
        if place is None:
            continue
        if place in sources:
            _refuse(f"{_name(path)} is also an input; write to another file")
        if place in taken:
            _refuse(f"{_name(taken[place])} and {_name(path)} are the same place; give each output its own")
        if place == messages and _descriptor(path) is None:
            _refuse(f"{path} also gets the messages of standard error; write to another file")
        taken[place] = path


def is_stream(path: str) -> bool:
    """Tell standard output, another open descriptor, a device or a pipe from a file."""
    with _blamed_on(path):
        return _descriptor(path) is not None or (Path(path).exists() and not Path(path).is_file())


def _refuse(problem: str) -> NoReturn:
    raise typer.BadParameter(problem, param_hint="the output")


def _name(path: str) -> str:
    return "standard output" if path == "-" else path


def _descriptor(path: str) -> int | None:
    """Return the descriptor that a name such as ``/dev/stderr`` stands for.

    Opened by that name, a redirected file would be emptied, although the shell had it appended to.
    """
    if path == "-":
        return _STDOUT
    link = Path(path)
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def _regular_file(file: Path | int) -> tuple[int, int] | None:
    with suppress(OSError):
        if stat.S_ISREG((status := os.stat(file)).st_mode):  # noqa: PTH116 (it may be a descriptor)
            return status.st_dev, status.st_ino
    return None


def _place(path: str) -> Hashable:
    """Identify an output, under whichever name, link or redirection. Devices can take any number."""
    descriptor = _descriptor(path)
    try:
        status = Path(path).stat() if descriptor is None else os.fstat(descriptor)
    except FileNotFoundError:
        return os.path.realpath(path)
    return descriptor if stat.S_ISCHR(status.st_mode) else (status.st_dev, status.st_ino)


@contextmanager
def _blamed_on(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        problem = f"cannot write {_name(path)}: {error.strerror}; mend that or write elsewhere"
        raise DataError(problem) from None


class _Output(io.FileIO):
    """A file under the name that the user gave it, which tells its compression and its failures."""

    name: str

    def __init__(self, file: str | Path | int, name: str) -> None:
        super().__init__(file, "w", closefd=not isinstance(file, int))
        self.name = name

    def write(self, data: Any) -> int:
        with _blamed_on(self.name):
            return super().write(data)


def _open(path: str, staged: ExitStack) -> BinaryIO:
    with _blamed_on(path):
        if (descriptor := _descriptor(path)) is not None:
            return io.BufferedWriter(_Output(descriptor, path))
        if is_stream(path) or (Path(path).exists() and not os.access(path, os.W_OK)):
            return io.BufferedWriter(_Output(path, path))  # a read-only file refuses to be opened
        with uninterrupted:
            return io.BufferedWriter(_Output(staged.enter_context(written_whole(Path(path).resolve())), path))


def say(line: str) -> None:
    """Tell the user something, on standard error."""
    print(line, file=sys.stderr)


@contextmanager
def progress(visible: bool = True) -> Iterator[Callable[[str], None]]:
    """Give a function that shows a status line, if standard error is a terminal."""
    if not (visible and sys.stderr.isatty()):
        yield lambda status: None
        return
    line = Console(stderr=True).status("Working")
    with cleaned_up(line.stop):  # which gives the terminal its cursor back
        line.start()
        yield lambda status: line.update(Text(status))
