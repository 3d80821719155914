"""A read-only installation of crossmir, used as a user would."""

import os
import subprocess
import sys

import yaml

from tiny_study import TINY


class Installation:
    def __init__(self, prefix):
        self.prefix = prefix
        subprocess.run(["chmod", "-R", "a-w", prefix], check=True)
        self._installed = self._files()

    @classmethod
    def in_venv(cls, requirement, folder):
        prefix = folder / "venv"
        subprocess.run([sys.executable, "-m", "venv", prefix], check=True)
        subprocess.run([prefix / "bin" / "python", "-m", "pip", "install", "-q", requirement], check=True)
        return cls(prefix)

    def _files(self):
        files = self.prefix.glob("lib/python*/site-packages/crossmir/**/*")
        return {file: file.stat().st_mtime_ns for file in files}

    def is_untouched(self):
        """Permissions do not bind root, so they alone would prove nothing."""
        return self._installed and self._files() == self._installed

    @property
    def environment(self):
        """The environment variables of a user who has activated it, and has a new kernel cache."""
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return inherited | {
            "PATH": f"{self.prefix / 'bin'}:{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(self.prefix.parents[1] / "cache"),
        }

    def crossmir(self, folder, *arguments, wrapper=()):
        """Run a command, and give all that it printed."""
        command = [*wrapper, "crossmir", *arguments]
        run = subprocess.run(command, cwd=folder, env=self.environment, text=True, capture_output=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout + run.stderr


def tiny_run(folder):
    """Write the tiny study's config into a working folder, and give the arguments that run it."""
    (folder / "tiny.yaml").write_text(yaml.safe_dump(TINY))
    return ["run", "--quick", "--configfile", "tiny.yaml"]
