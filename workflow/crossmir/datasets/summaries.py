"""The tables that describe a run's inputs and species."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from crossmir.datasets.catalogue import cds_source, positives_source
from crossmir.datasets.contents import checksum
from crossmir.datasets.sources import DOWNLOADS, Source
from crossmir.datasets.species import Species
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


def describe_species(species: Sequence[Species], positives: pd.DataFrame, train_size: int) -> pd.DataFrame:
    """Return the study's species table, from the positives' table and the training size asked for."""
    table = pd.DataFrame(species)[["species", "name", "group", "kingdom", "cds_from"]]
    table["own_cds"] = table["cds_from"] == table["species"]
    table["train_size"] = positives["train_size"]
    table["shrunk"] = table["train_size"] < train_size
    return table


def describe_positives(species: Sequence[Species], counts: pd.DataFrame) -> pd.DataFrame:
    """Put each species' labels and source before its row of counts (Lopes et al. 2016, Additional file 1)."""
    labels = pd.DataFrame(species)[["species", "name", "group"]]
    return labels.assign(source=[positives_source(row).name for row in species]).join(counts)


def describe_negatives(species: Sequence[Species], counts: pd.DataFrame) -> pd.DataFrame:
    """Put each species' labels and source before its row of counts (Lopes et al. 2016, Additional file 2)."""
    labels = pd.DataFrame(species)[["species", "name", "cds_from"]]
    return labels.assign(source=[cds_source(row).name for row in species]).join(counts)
