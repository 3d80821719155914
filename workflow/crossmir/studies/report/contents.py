"""The parts of the report. The rule files declare their entries."""

from collections.abc import Iterable
from typing import NamedTuple

from crossmir.paths import project_file

REPORT_SOURCES = project_file("workflow", "report")
RECORDED_RUN = project_file("results", "reference", "study")


class Study(NamedTuple):
    """A part of the report. Its name is a target, and that of the ``.rst`` file that introduces it.

    `species` names a table among its results that says which species to mark in the others.
    """

    name: str
    title: str
    species: str | None = None


LOPES = Study("lopes", "Detecting precursors across species (Lopes 2016)", species="lopes/species.tsv")
YOUSEF = Study("yousef", "Telling taxa apart (Yousef 2017)")
PROVENANCE = Study("provenance", "Provenance")
STUDIES = (LOPES, YOUSEF, PROVENANCE)


class Entry(NamedTuple):
    """One result. Its name is a target, and that of its caption's ``.rst`` file.

    `show` lists the PNG figures and TSV tables to display, and `link` further files to attach, all relative
    to the run's results folder. An `optional` result is made and reported only if its target is named.
    A table with the columns claim and verdict also goes into the summary.
    """

    study: Study
    section: str
    name: str
    title: str
    show: tuple[str, ...]
    link: tuple[str, ...] = ()
    optional: bool = False

    @property
    def files(self) -> tuple[str, ...]:
        """All files of the result."""
        return self.show + self.link

    @property
    def figures(self) -> list[str]:
        """The images to display."""
        return [file for file in self.show if file.endswith(".png")]

    @property
    def tables(self) -> list[str]:
        """Its tables, displayed or not."""
        return [file for file in self.files if file.endswith(".tsv")]


def in_reading_order(entries: Iterable[Entry]) -> list[Entry]:
    """Sort by study and by section, whose title starts with its number; a section keeps its own order."""
    return sorted(entries, key=lambda entry: (STUDIES.index(entry.study), entry.section))
