"""The size of a run, beside that of the full study."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from crossmir.studies.report.contents import LOPES, YOUSEF, Study
from crossmir.studies.yousef.taxa import read_plan


class Size(NamedTuple):
    """A number that describes a run. `full` is the full study's, if less makes the run a small one."""

    label: str
    value: int
    full: int = 0

    @property
    def is_short(self) -> bool:
        """Whether the run falls short of the full study in it."""
        return self.value < self.full


def sizes_of(study: Study, config: Mapping[str, Any], species: pd.DataFrame | None) -> list[Size]:
    """Return the numbers that say how large a run of a study was."""
    if study == LOPES and species is not None:
        run = config["lopes"]
        return [
            Size("Species", len(species), 45),
            Size("Repetitions", run["repetitions"], 10),
            Size("Training hairpins per class", run["train_size"], 60),
            Size("Test hairpins per class", run["test_size"], 30),
            Size("Shuffles", run["shuffles"]),
        ]
    if study == YOUSEF:
        run = config["yousef"]
        table1 = read_plan(run).experiments["table1"].grid
        return [
            Size("Comparisons in Table 1", len(table1), 14),
            Size(
                "Species in them",
                len({code for pair in table1 for side in pair for code in side.species}),
                130,
            ),
            Size("Rounds", run["rounds"], 100),
            Size("Trees", run["trees"], 100),
            Size("Motifs per taxon", run["motifs"]["count"], 100),
            Size("Folds", run["folds"]),
            Size("miRBase release", run["release"]),
        ]
    return []
