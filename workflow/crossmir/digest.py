"""Fingerprints of code, because neither Snakemake nor Numba notices an edit to an imported file."""

import hashlib
import re
from functools import cache
from pathlib import Path

from crossmir.paths import PACKAGE

_IMPORT = re.compile(r"^ *(?:lazy )?from crossmir([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_NAME = re.compile(r"(\w+)(?:\s+as\s+\w+)?")


@cache
def _direct_imports(file: Path) -> frozenset[Path]:
    candidates = set()
    for module, listed in _IMPORT.findall(file.read_text(encoding="utf-8")):
        path = PACKAGE.joinpath(*module.split("."))
        if not path.is_dir():
            candidates.add(path.with_suffix(".py"))
            continue
        for name in _NAME.findall(re.sub("#.*", "", listed)):
            # A package's own file counts only for the names that it defines or hands on.
            homes = path / f"{name}.py", path / name / "__init__.py"
            candidates.add(next(filter(Path.is_file, homes), path / "__init__.py"))
    return frozenset(path for path in candidates if path.is_file())


def imported_files(file: Path) -> set[Path]:
    """Return a Python file and all library files that it reaches through ``from crossmir... import``."""
    found, pending = {file}, [file]
    while pending:
        new = _direct_imports(pending.pop()) - found
        found |= new
        pending += new
    return found


@cache
def _checksum(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def code_digest(file: Path) -> str:
    """Return a digest that changes when the file, or any library code that it imports, is edited."""
    parts = sorted(map(_checksum, imported_files(file)))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
