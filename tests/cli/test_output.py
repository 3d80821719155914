"""Outputs under a shell's redirections, through the functions that every command opens them with."""

import shlex
import subprocess
import sys

import pytest

from commands import assert_fails, crossmir

WRITE_EACH_ITS_NAME = """
import sys, typer
from crossmir.cli.output import open_outputs
try:
    with open_outputs(dict(enumerate(sys.argv[1:])), ["in.fa"]) as files:
        for path, file in zip(sys.argv[1:], files.values()):
            print(path, file=file)
except (typer.BadParameter, ValueError) as error:
    open("refusal", "w").write(str(error))
"""


def write(folder, line):
    (folder / "log").write_text("earlier\n")
    (folder / "in.fa").write_text(">a\n")
    (folder / "link").symlink_to("log")
    (folder / "to_stderr").symlink_to("/dev/stderr")
    (folder / "loop").symlink_to("loop")
    program = shlex.join([sys.executable, "-c", WRITE_EACH_ITS_NAME])
    subprocess.run(f"{program} {line}", shell=True, cwd=folder, check=True, capture_output=True)
    files = [path for path in folder.iterdir() if not path.is_symlink()]
    return {path.name: path.read_text() for path in files}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- log >>log", "standard output and log are the same place"),
        ("- link >>log", "same place"),
        ("new ./new", "same place"),
        ("- /dev/stdout", "same place"),
        ("- /dev/stderr 2>&1", "same place"),
        ("/dev/fd/3 log 3>>log", "same place"),
        ("log 2>>log", "messages of standard error"),
        ("- >>in.fa", "also an input"),
        ("new outdir/", "is a folder"),
        (".", "is a folder"),
        ("log/", "is a folder"),
        ("loop", "cannot write loop"),
        ("new /dev/fd/9", "cannot write /dev/fd/9"),
        ("new - >&-", "cannot write standard output"),
        ("log /dev/full", "cannot write /dev/full:"),
    ],
)
def test_an_output_that_would_lose_something_is_refused(tmp_path, line, cause):
    files = write(tmp_path, line)
    assert cause in files.pop("refusal")
    assert files == {"log": "earlier\n", "in.fa": ">a\n"}


@pytest.mark.parametrize(
    ("line", "log"),
    [
        ("/dev/stderr 2>>log", "earlier\n/dev/stderr\n"),
        ("to_stderr 2>>log", "earlier\nto_stderr\n"),
        ("/dev/fd/3 3>>log", "earlier\n/dev/fd/3\n"),
        ("- >>log 2>&1", "earlier\n-\n"),
        ("link /dev/null /dev/null", "link\n"),
    ],
)
def test_streams_are_appended_to_and_links_followed(tmp_path, line, log):
    assert write(tmp_path, line) == {"log": log, "in.fa": ">a\n"}


def test_the_longest_name_can_be_written(tmp_path):
    assert write(tmp_path, "x" * 255)["x" * 255] == "x" * 255 + "\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["predict", "in.fa", "--report", "x"],
        ["train", "--positives", "in.fa", "--cds", "in.fa", "-o", "x"],
        ["annotate", "in.fa", "--report", "x"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_command_s_second_output_cannot_replace_its_first(tmp_path, arguments):
    with (tmp_path / "x").open("w") as redirected:
        assert_fails(crossmir(*arguments, cwd=tmp_path, stdout=redirected), 2, "same place")
