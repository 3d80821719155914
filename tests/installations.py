"""A read-only installation of crossmir, used as a user would."""

import os
import subprocess
from functools import cached_property

from tiny_study import tables


class Installation:
    def __init__(self, prefix):
        self.prefix = prefix
        subprocess.run(["chmod", "-R", "a-w", prefix], check=True)
        self._installed = self._files()

    @classmethod
    def in_venv(cls, version, requirement, folder):
        prefix = folder / "venv"
        subprocess.run([f"python{version}", "-m", "venv", prefix], check=True)
        subprocess.run([prefix / "bin" / "python", "-m", "pip", "install", "-q", requirement], check=True)
        return cls(prefix)

    def _files(self):
        files = self.prefix.glob("lib/python*/site-packages/crossmir/**/*")
        return {file: file.stat().st_mtime_ns for file in files}

    def is_untouched(self):
        """Permissions do not bind root, so they alone would prove nothing."""
        return self._files() == self._installed

    def crossmir(self, folder, *arguments, wrapper=()):
        """Run a command, and give all that it printed."""
        environment = os.environ | {
            "PATH": f"{self.prefix / 'bin'}:{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(self.prefix.with_name("cache")),
        }
        run = subprocess.run(
            [*wrapper, "crossmir", *arguments], cwd=folder, env=environment, text=True, capture_output=True
        )
        assert run.returncode == 0, run.stderr
        return run.stdout + run.stderr

    @cached_property
    def quick_tables(self):
        folder = self.prefix.with_name("my study")
        folder.mkdir()
        assert "Open the report" in self.crossmir(folder, "run", "--quick")
        return tables(folder, "quick")
