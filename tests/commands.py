"""Run the installed program."""

import subprocess
import sys
from pathlib import Path

from crossmir.kernel_cache import COMPILING

CROSSMIR = Path(sys.executable).with_name("crossmir")


def crossmir(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    result = subprocess.run([CROSSMIR, *arguments], encoding="utf-8", check=False, **options)
    if result.stderr:  # whether a run compiles depends on the tests before it
        result.stderr = result.stderr.replace(f"{COMPILING}\n", "")
    return result


def assert_fails(result, exit_code, cause):
    assert result.returncode == exit_code
    (line,) = result.stderr.splitlines()
    assert line.startswith("crossmir: error: ")
    assert cause in line
