"""Which matures are guides, where the reference has evidence of it."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_FEWEST_VOTES = 2
_MAJORITY = 0.85


def arm_votes(matures: pd.DataFrame) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Count the genera that annotate only this arm of a mature's namesakes, and only the other arm."""
    counted = matures[(matures["hairpin"] >= 0) & ~matures["borrowed"] & ~matures["star"]]
    alone = counted[counted.groupby("hairpin")["arm"].transform("nunique") == 1]
    votes = alone.groupby(["kingdom", "stem", "arm"])["genus"].nunique()

    def votes_for(arm: pd.Series) -> NDArray[np.float64]:
        keys = pd.MultiIndex.from_arrays([matures["kingdom"], matures["stem"], arm])
        return votes.reindex(keys).fillna(0).to_numpy(float)

    return votes_for(matures["arm"]), votes_for(matures["arm"].map({"5p": "3p", "3p": "5p", "": ""}))


def find_guides(matures: pd.DataFrame) -> NDArray[np.str_]:
    """Return ``yes``, ``no`` or an empty string for each placed mature."""
    mine, others = arm_votes(matures)
    clear = np.maximum(mine, others) >= np.maximum(_FEWEST_VOTES, _MAJORITY * (mine + others))
    stated = matures["mirgenedb"] & ~matures["borrowed"]
    return np.select(
        [matures["star"], stated, clear & (mine > others), clear], ["no", "yes", "yes", "no"], ""
    )
