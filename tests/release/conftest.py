"""Installations of the committed revision, outside the checkout.

They share one new kernel cache, as a user's would, and every run is compared with the same unbroken one.
"""

import subprocess
import sys

import pytest

from crossmir.paths import project_file
from installations import Installation, tiny_run


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my clone")
    subprocess.run(["git", "clone", "--quiet", project_file(), folder], check=True)
    return folder


@pytest.fixture(scope="session")
def from_wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("from wheel")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, clone], check=True)
    return Installation.in_venv(f"{next(folder.glob('*.whl'))}[slurm]", folder)


@pytest.fixture(scope="session")
def from_git(tmp_path_factory):
    return Installation.in_venv(f"git+{project_file().as_uri()}", tmp_path_factory.mktemp("from git"))


@pytest.fixture(scope="session")
def from_make(clone):
    subprocess.run(["make", "env"], cwd=clone, check=True)
    return Installation(clone / ".venv")


@pytest.fixture(scope="session")
def unbroken(from_make, tmp_path_factory):
    """The folder of a local run of the whole tiny study, on the pinned versions."""
    folder = tmp_path_factory.mktemp("my study")
    assert "Open the report" in from_make.crossmir(folder, *tiny_run(folder))
    return folder
