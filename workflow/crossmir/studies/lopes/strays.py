"""The paper's tables have no place for another classifier, so its counts are refused rather than dropped."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from crossmir.errors import DataError
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, USE_METHODS


def refuse_strays(classifiers: Iterable[str], place: str | Path) -> None:
    """Raise a :class:`DataError` if any of these is not one of the paper's."""
    if strays := sorted(map(str, set(classifiers) - set(ALL_CLASSIFIERS))):
        raise DataError(f"{place}: the paper has no {', '.join(strays)}; take it out. {USE_METHODS}")


def check_counts(folder: Path) -> None:
    """Refuse what was added to a run's counts, before a job overwrites it or a table passes over it."""
    for file in sorted(folder.glob("[!.]*")):
        if file.suffix != ".parquet":
            raise DataError(f"{file}: the study would not read this; take it out. {USE_METHODS}")
        # Imported here because most starts of the workflow have no counts to check.
        from pyarrow import ArrowInvalid, parquet

        with suppress(ArrowInvalid):  # a job was killed as it wrote, which Snakemake knows
            refuse_strays(parquet.ParquetFile(file).read()["classifier"].unique().to_pylist(), file)
