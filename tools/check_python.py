"""Succeed if the pins can be installed on the Python that runs this. The Makefile asks each in turn."""

import platform
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

PINNED_FOR = Path(__file__).parents[1].joinpath(".python-version").read_text().strip()


def can_compile() -> bool:
    """Tell whether pip would find Python's headers and its C compiler, for the pins that have no wheel."""
    compiler = sysconfig.get_config_var("CC").split()[0]
    return Path(sysconfig.get_path("include"), "Python.h").exists() and shutil.which(compiler) is not None


def suits() -> bool:
    """Tell whether this Python can make an environment, and install every pin in it."""
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):  # no Numba, under Rosetta either
        return False
    if find_spec("ensurepip") is None:  # Debian packages it apart, as python3-venv
        return False
    return sysconfig.get_python_version() == PINNED_FOR and can_compile()


if __name__ == "__main__":
    sys.exit(0 if suits() else 1)
