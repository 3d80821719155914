"""The samples of all species as one table, and as files for outside tools."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from crossmir.tables import read_table, write_table


def read_samples(species: Sequence[str], files: Sequence[str]) -> pd.DataFrame:
    """Return the rows of each species' file, with the column ``species``."""
    tables = (read_table(file).assign(species=code) for code, file in zip(species, files, strict=True))
    return pd.concat(tables, ignore_index=True)


def as_tests(samples: pd.DataFrame) -> pd.DataFrame:
    """Return the labels of the test rows, under the names that the study's predictions give them."""
    tests = samples[samples["role"] == "test"]
    return tests[["species", "repetition", "id", "real"]].rename(columns={"species": "test_species"})


def outside_ids(sequences: pd.Series) -> pd.Series:
    """Return the ids that outside tools see.

    The study's own are unique only within a species, and give the class away. These follow from the sequence,
    so a score can never land on another hairpin, whatever the seed or the species.
    """
    return sequences.map(lambda sequence: "hp" + hashlib.sha256(sequence.encode()).hexdigest()[:12])


def write_hairpins(samples: pd.DataFrame, fasta: str, splits: str, folder: str) -> None:
    """Write all hairpins, the table of their uses, and each repetition's samples in a folder of its own."""
    samples = samples.assign(name=samples["id"], id=outside_ids(samples["sequence"]))
    _write_fasta(samples, Path(fasta))
    write_table(samples[["id", "species", "repetition", "role", "real", "name"]], splits)
    for repetition, rows in samples.groupby("repetition"):
        (own := Path(folder, str(repetition))).mkdir(parents=True)
        _write_fasta(rows[rows["role"] == "test"], own / "test.fa")
        for (species, real), trained in rows[rows["role"] == "train"].groupby(["species", "real"]):
            _write_fasta(trained, own / f"{species}.{'real' if real else 'pseudo'}.fa")


def _write_fasta(hairpins: pd.DataFrame, file: Path) -> None:
    distinct = hairpins.drop_duplicates("id").sort_values("id")  # so that the order tells no class either
    file.write_text("".join(">" + distinct["id"] + "\n" + distinct["sequence"] + "\n"))
