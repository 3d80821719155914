"""Notice a genome that was searched as one of the other kingdom."""

from pathlib import Path

import pandas as pd

from crossmir.datasets.reference import find_matures
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import CALL_FROM
from crossmir.models.detector.reading import KINGDOMS
from crossmir.models.genome.pieces import genome_pieces
from crossmir.models.genome.search import strands_of

_ANCIENT_ORDERS = 5
_CONVINCING_FAMILIES = 5
_FEWEST_FAMILIES = 2  # one exact match can be chance
_LONGEST_MATURE = 35


def kingdom_hints(genome: str | Path, loci: pd.DataFrame, judge: Judge) -> list[str]:
    """Return a hint if the genome holds more ancient matures of the other kingdom than families of its own.

    The genome is read again only if the loci leave that in doubt, and a pipe cannot be.
    """
    own, matures = KINGDOMS[judge.kingdoms[0]], judge.reference.matures
    (other,) = set(KINGDOMS) - {own}
    ancient = matures[matures["orders"] >= _ANCIENT_ORDERS]
    called = loci.loc[loci["probability"] >= CALL_FROM, "family"]
    own_families = called[called.isin(ancient.loc[ancient["kingdom"] == own, "family"])].nunique()
    foreign = ancient.loc[ancient["kingdom"] == other, "family"]
    if own_families >= _CONVINCING_FAMILIES or foreign.empty or genome == "-" or not Path(genome).is_file():
        return []
    seen: set[str] = set()
    for piece in genome_pieces(genome, _LONGEST_MATURE):
        found = find_matures(strands_of(piece), judge.reference, 0)["mature"]
        seen.update(foreign[foreign.index.isin(found)])
        if len(seen) >= _CONVINCING_FAMILIES:
            break
    if len(seen) < max(_FEWEST_FAMILIES, own_families + 1):
        return []
    return [
        f"Warning: this genome was searched as {_of(own)}, but it holds matures of the {other} families "
        f"{', '.join(sorted(seen)[:_CONVINCING_FAMILIES])}. If it is {_of(other)}, "
        f"give its species or clade, as in --species {other}."
    ]


def _of(kingdom: str) -> str:
    return f"{'an' if kingdom[0] == 'a' else 'a'} {kingdom}'s"
