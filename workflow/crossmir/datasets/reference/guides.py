"""Which matures are guides, where the reference has evidence of it.

MirGeneDB and a star's name state it. Otherwise two signs count, among the genes that share a name: genera
that annotate only one arm chose the guide, and more genera agree on the guide's seed than on the star's.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Bits of evidence from which MirGeneDB agrees 19 times in 20. A star needs more, as some genes use both arms.
_GUIDE_BITS = 3
_STAR_BITS = 4

_ARM = ["kingdom", "stem", "arm"]


def find_guides(matures: pd.DataFrame) -> NDArray[np.str_]:
    """Return ``yes``, ``no`` or an empty string for each placed mature."""
    annotated = matures[(matures["arm"] != "") & ~matures["borrowed"]]
    used = annotated[~annotated["star"] & (annotated["hairpin"] >= 0)]
    alone = used[used.groupby("hairpin")["arm"].transform("nunique") == 1]
    choosing = alone.groupby(_ARM)["genus"].nunique()
    agreeing = annotated.groupby([*_ARM, "seed"])["genus"].nunique().groupby(_ARM).max()
    bits = _lead(matures, choosing, prior=0.5) + _lead(matures, agreeing, prior=1)

    stated = matures["mirgenedb"] & ~matures["borrowed"]
    # A mature that is its hairpin's only one may be a case of arm switching.
    outvoted = (bits <= -_STAR_BITS) & matures["both_arms"]
    return np.select([matures["star"], stated, bits >= _GUIDE_BITS, outvoted], ["no", "yes", "yes", "no"], "")


def _lead(matures: pd.DataFrame, genera: pd.Series, prior: float) -> NDArray[np.float64]:
    """Return the log2 ratio of the genera for each mature's arm to those for the other."""

    def count(arm: pd.Series) -> NDArray[np.float64]:
        return genera.reindex(
            pd.MultiIndex.from_frame(matures[_ARM].assign(arm=arm)), fill_value=0
        ).to_numpy()

    other = matures["arm"].replace({"5p": "3p", "3p": "5p"})
    return np.log2((count(matures["arm"]) + prior) / (count(other) + prior))
