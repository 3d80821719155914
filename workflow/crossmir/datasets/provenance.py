"""The table of where a run's inputs came from."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from crossmir.datasets.contents import checksum
from crossmir.datasets.sources import DOWNLOADS, Source, origin_note, without_password
from crossmir.paths import project_file


def describe_sources(files: Iterable[tuple[Source, str]]) -> pd.DataFrame:
    """Return the name, origin and checksum of each source, given with the file that it landed in."""
    rows = sorted((source.name, _origin(source, path), checksum(path)) for source, path in files)
    return pd.DataFrame(rows, columns=["source", "origin", "sha256"])


def _origin(source: Source, file: str) -> str:
    """Say where a file really came from, but not the installation's path or a mirror's password."""
    if not source.on_disk and origin_note(file).is_file():
        return origin_note(file).read_text(encoding="utf-8")
    path = Path(source.origin)
    if path.is_relative_to(project_file("resources")) and not path.is_relative_to(project_file(DOWNLOADS)):
        return "bundled"
    return without_password(source.origin)
