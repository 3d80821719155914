"""Succeed if the pins can be installed on the Python that runs this. The Makefile asks each in turn."""

import platform
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

WITH_ALL_WHEELS = ("3.11", "3.12", "3.13")
WITH_A_COMPILER = ("3.14",)  # immutables, which Snakemake needs, has no wheel


def can_compile() -> bool:
    """Tell whether pip would find Python's headers and its C compiler."""
    compiler = sysconfig.get_config_var("CC").split()[0]
    return Path(sysconfig.get_path("include"), "Python.h").exists() and shutil.which(compiler) is not None


def suits() -> bool:
    """Tell whether this Python can make an environment, and install every pin in it."""
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):  # no Numba, under Rosetta either
        return False
    if find_spec("ensurepip") is None:  # Debian packages it apart, as python3-venv
        return False
    version = sysconfig.get_python_version()
    if version in WITH_ALL_WHEELS and platform.machine() != "aarch64":  # cutadapt has no wheel for ARM Linux
        return True
    return version in WITH_ALL_WHEELS + WITH_A_COMPILER and can_compile()


if __name__ == "__main__":
    sys.exit(0 if suits() else 1)
