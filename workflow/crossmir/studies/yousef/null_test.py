"""The null test: two halves of one taxon, which no honest protocol can tell apart."""

from collections.abc import Mapping

import pandas as pd

from crossmir.seeds import generator
from crossmir.studies.yousef.comparison import compare_taxa
from crossmir.studies.yousef.members import mark_members
from crossmir.studies.yousef.motifs import add_motifs
from crossmir.studies.yousef.summaries import summarise_rounds


def run_null_test(
    name: str,
    hairpins: pd.DataFrame,
    identity: float,
    motifs: Mapping[str, int],
    settings: Mapping[str, int],
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Halve a taxon at random, before any clustering or discovery, and treat the halves as two taxa."""
    half_of = generator(seed, "null", name).permutation(len(hairpins)) % 2
    first, second = (
        add_motifs(
            f"{name} half {half + 1}",
            mark_members(hairpins[half_of == half], identity, seed),
            settings["folds"],
            motifs,
            seed,
        )
        for half in range(2)
    )
    measures = summarise_rounds(compare_taxa(first, second, settings, seed)["counts"])
    shown = ["protocol", "feature_set", "accuracy", "accuracy_sd", "accuracy_fold_sd", "motif_shift"]
    return {"table": measures[shown], "measures": measures}
