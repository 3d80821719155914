"""Installations of the committed revision, outside the checkout.

Each compiles its own kernels, which is most of the cost. So each way to install has one Python, and every run
is compared with the same unbroken one.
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
    folder = tmp_path_factory.mktemp("wheel on 3.11")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, clone], check=True)
    return Installation.in_venv("3.11", f"{next(folder.glob('*.whl'))}[slurm]", folder)


@pytest.fixture(scope="session")
def from_git(tmp_path_factory):
    return Installation.in_venv(
        "3.13", f"git+{project_file().as_uri()}", tmp_path_factory.mktemp("git on 3.13")
    )


@pytest.fixture(scope="session")
def from_make(clone):
    subprocess.run(["make", "env", "PYTHON=python3.14"], cwd=clone, check=True)
    return Installation(clone / ".venv")


@pytest.fixture(scope="session")
def unbroken(from_make, tmp_path_factory):
    """The folder of a local run of the whole tiny study, on the pinned versions."""
    folder = tmp_path_factory.mktemp("my study")
    assert "Open the report" in from_make.crossmir(folder, *tiny_run(folder))
    return folder
