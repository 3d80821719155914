"""The inputs and settings behind a result, as its files record them."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from crossmir.datasets.bundled import MIRBASE_RELEASE
from crossmir.datasets.reference.sources import NO_BUNDLED
from crossmir.models.detector.model import SHIPPED_DETECTOR, Detector

_CHECKSUM_DIGITS = 12


def file_name(place: str | Path) -> str:
    """Return what to call an input, on one line."""
    return "standard input" if place == "-" else _one_line(Path(place).name)


def describe_file(place: str | Path) -> str:
    """Return a file's name and the start of its checksum. A pipe, which can be read only once, has none."""
    path = Path(place).expanduser()
    if place == "-" or not path.is_file():
        return file_name(place)
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return f"{file_name(place)} (sha256 {checksum[:_CHECKSUM_DIGITS]})"


def judge_settings(
    model: Detector | str | Path | None,
    sources: Sequence[str | Path],
    without: Sequence[str],
    species: str | None,
) -> dict[str, object]:
    """Return the settings that all commands of the judge share."""
    added = [source for source in sources if str(source).lower() != NO_BUNDLED]
    bundled = [f"miRBase {MIRBASE_RELEASE}"] if len(added) == len(sources) else []
    return {
        "species": species,
        "reference": ", ".join([*bundled, *map(describe_file, added)]) or NO_BUNDLED,
        "without": ", ".join(without),
        "model": "an object" if isinstance(model, Detector) else describe_file(model or SHIPPED_DETECTOR),
    }


def provenance(command: str, settings: Mapping[str, object]) -> list[str]:
    """Return a line for the program and for each setting that has a value. No value can break its line."""
    values = {name: f"{value:g}" if isinstance(value, float) else value for name, value in settings.items()}
    lines = [f"{name}: {value}" for name, value in values.items() if value not in (None, "")]
    program = f"program: crossmir {version('crossmir')} {command}"
    return [_one_line(line) for line in (program, *lines)]


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\ud800-\udfff]+", " ", text)
