"""The table of where a run's inputs came from."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from crossmir.datasets.contents import checksum
from crossmir.datasets.sources import DOWNLOADS, Source
from crossmir.paths import project_file


def describe_sources(files: Iterable[tuple[Source, str]]) -> pd.DataFrame:
    """Return the name, origin and checksum of each source, given with the file that it landed in."""
    rows = sorted((source.name, _origin(source), checksum(path)) for source, path in files)
    return pd.DataFrame(rows, columns=["source", "origin", "sha256"])


def _origin(source: Source) -> str:
    """Leave out what a published table should not hold: the installation's path and a mirror's password."""
    path = Path(source.origin)
    if path.is_relative_to(project_file("resources")) and not path.is_relative_to(project_file(DOWNLOADS)):
        return "bundled"
    return re.sub("://[^/]*@", "://", source.origin)
