"""Run the installed program."""

import subprocess
import sys
from pathlib import Path

CROSSMIR = Path(sys.executable).with_name("crossmir")


def crossmir(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([CROSSMIR, *arguments], encoding="utf-8", check=False, **options)


def assert_fails(result, exit_code, cause):
    assert result.returncode == exit_code
    (line,) = result.stderr.splitlines()
    assert line.startswith("crossmir: error: ")
    assert cause in line
