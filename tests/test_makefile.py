"""The Makefile, run on stand-ins for Python and for the programs of its environment."""

import os
import re
import runpy
import shutil
import subprocess

import pytest

from crossmir.paths import project_file

MAKE = shutil.which("make")
MAKEFILE = project_file("Makefile").read_text()
TARGETS = re.search(r"^\.PHONY: (.*)", MAKEFILE, re.M)[1].split()
PROGRAMS = "python", "crossmir", "pytest", "ruff", "lint-imports", "mypy", "snakefmt", "snakemake"

pytestmark = pytest.mark.skipif(MAKE is None, reason="needs make")


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def clone(tmp_path):
    """A project with one suitable Python, in a folder that is the whole PATH."""
    folder = tmp_path / "my clone"
    (folder / "envs").mkdir(parents=True)
    (folder / "Makefile").write_text(MAKEFILE)
    for name in "pyproject.toml", "envs/requirements.txt", "envs/requirements-dev.txt":
        (folder / name).touch()
    for name in PROGRAMS:
        write_program(folder / "new_venv" / "bin" / name, f'echo "{name} $*" >> calls')
    write_program(tmp_path / "bin" / "python3", "exit 1")
    write_program(tmp_path / "bin" / "python3.15", 'if [ "$2" = venv ]; then mv new_venv .venv; fi')
    for name in "echo", "mv", "touch":
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return folder


def make(clone, *arguments):
    # As in make 3.81, .venv/bin is not searched: a PATH on the command line overrides the exported one.
    path = str(clone.with_name("bin"))
    command = [MAKE, f"PATH={path}", *arguments]
    return subprocess.run(command, cwd=clone, env={"PATH": path}, text=True, capture_output=True)


@pytest.mark.parametrize("target", TARGETS)
def test_a_target_needs_no_exported_path(clone, target):
    run = make(clone, target)
    assert run.returncode == 0, run.stderr


def test_run_prints_one_line_of_its_own(clone):
    assert len(make(clone, "run", "CORES=3").stdout.splitlines()) == 1
    assert (clone / "calls").read_text().splitlines()[-1] == "crossmir run --quick --cores 3"


def test_without_a_suitable_python_one_line_says_so(clone):
    clone.with_name("bin").joinpath("python3.15").unlink()
    run = make(clone, "run")
    assert run.returncode != 0
    (line,) = (run.stdout + run.stderr).splitlines()
    assert "needs Python 3.15" in line


def test_new_pins_keep_the_environment(clone):
    make(clone, "env").check_returncode()
    clone.with_name("bin").joinpath("python3.15").unlink()
    os.utime(clone / ".venv" / "installed", (0, 0))
    assert "Installing" in make(clone, "env").stdout


@pytest.mark.parametrize(
    ("version", "system", "machine", "compiler", "suits"),
    [
        ("3.9", "Darwin", "arm64", True, False),
        ("3.15", "Darwin", "arm64", True, True),
        ("3.15", "Darwin", "x86_64", True, False),
        ("3.14", "Linux", "x86_64", True, False),
        ("3.15", "Linux", "x86_64", True, True),
        ("3.15", "Linux", "x86_64", False, False),
    ],
)
def test_which_pythons_suit(version, system, machine, compiler, suits, tmp_path, monkeypatch):
    (tmp_path / "Python.h").touch()
    check = runpy.run_path(project_file("tools", "check_python.py"))
    monkeypatch.setattr("sysconfig.get_python_version", lambda: version)
    monkeypatch.setattr("sysconfig.get_path", lambda name: tmp_path)
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("shutil.which", lambda name: name if compiler else None)
    assert check["suits"]() == suits
