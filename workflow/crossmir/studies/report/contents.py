"""What the report holds, as declared in ``workflow/report/contents.yaml``."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import yaml

from crossmir.paths import project_file

REPORT_SOURCES = project_file("workflow", "report")


@dataclass(frozen=True)
class Study:
    """A part of the report. Its name is a target, and that of the ``.rst`` file that introduces it.

    `species` names a table among its results that says which species to mark in the others.
    """

    name: str
    title: str
    species: str | None = None


@dataclass(frozen=True)
class Entry:
    """One result. Its name is a target, and that of its caption's ``.rst`` file.

    `show` lists the PNG figures and TSV tables to embed, and `link` further files, all relative to the
    run's results folder.
    """

    study: Study
    section: str
    name: str
    title: str
    show: list[str] = field(default_factory=list)
    link: list[str] = field(default_factory=list)


def read_contents() -> list[Entry]:
    """Return the report's entries in reading order."""
    studies = yaml.safe_load((REPORT_SOURCES / "contents.yaml").read_text(encoding="utf-8"))
    return [
        Entry(Study(study["name"], study["title"], study.get("species")), section, **entry)
        for study in studies
        for section, entries in study["sections"].items()
        for entry in entries
    ]


def by_target(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Return the entries that each target makes: all of a study's, or a single one."""
    targets: dict[str, list[Entry]] = {}
    for entry in entries:
        for name in (entry.study.name, entry.name):
            targets.setdefault(name, []).append(entry)
    return targets
