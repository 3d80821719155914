"""Outside data and programs that tests compare against. Without them a test skips, except in CI."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def _missing(reason):
    if os.environ.get("CROSSMIR_REQUIRE_ORACLES"):
        pytest.fail(reason)
    pytest.skip(reason)


def shared_file(relative):
    """A file or folder of the larger public data, kept in ../shared beside the checkout."""
    path = SHARED / relative
    if not path.exists():
        _missing(f"needs ../shared/{relative}")
    return path


def program(name):
    """The path of an oracle program."""
    return shutil.which(name) or _missing(f"needs the program {name}")


def package(name):
    """Require a Python package that a plain installation lacks."""
    if not find_spec(name):
        _missing(f"needs the package {name}")
