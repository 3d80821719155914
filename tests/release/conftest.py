"""Installations of the committed revision, outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from crossmir.paths import project_file
from installations import Installation


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "--quiet", project_file(), folder], check=True)
    return folder


@pytest.fixture(scope="session")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, clone], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def from_wheel(wheel, tmp_path_factory):
    return Installation.in_venv("3.11", f"{wheel}[slurm]", tmp_path_factory.mktemp("wheel on 3.11"))


@pytest.fixture(scope="session")
def from_git(clone, tmp_path_factory):
    return Installation.in_venv("3.13", f"git+{clone.as_uri()}", tmp_path_factory.mktemp("git on 3.13"))


@pytest.fixture(scope="session")
def from_conda(clone, wheel, tmp_path_factory):
    """On Python 3.12, which the environment's file names."""
    prefix = tmp_path_factory.mktemp("conda") / "environment"
    file = shutil.copy(clone / "envs" / "crossmir.yaml", prefix.parent)
    subprocess.run(
        ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--file", file], check=True
    )
    subprocess.run([prefix / "bin" / "python", "-m", "pip", "install", "-q", "--no-deps", wheel], check=True)
    return Installation(prefix)
