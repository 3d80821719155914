"""From the judge's chosen sites to precursors with their matures, and the names that the reference gives them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, nearest_hairpins
from crossmir.models.detector.homology import ARMS
from crossmir.models.detector.judge import Verdicts, known_matures
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.reading import CUTS, Rows
from crossmir.sequences.encoding import Packed

KNOWN, HOMOLOGUE, STRUCTURE = "known", "homologue", "structure"

_SAME_HAIRPIN = 0.98


def _names(reference: Reference) -> dict[str, NDArray]:
    """Return the reference's texts as arrays that end in an empty one, which row -1 takes."""
    columns = {f"mature_{name}": reference.matures[name] for name in ("id", "sequence", "family", "guide")}
    columns |= {f"hairpin_{name}": reference.hairpins[name] for name in ("id", "family")}
    names = {name: np.array([*column.tolist(), ""], object) for name, column in columns.items()}
    placed = reference.matures[(reference.matures["hairpin"] >= 0) & reference.matures["arm"].isin(ARMS)][
        ::-1
    ]
    names["own_matures"] = np.full((len(reference.hairpins) + 1, len(ARMS)), -1)
    names["own_matures"][placed["hairpin"], pd.Index(ARMS).get_indexer(placed["arm"])] = placed.index
    return names


def matched_matures(verdicts: Verdicts, sites: Rows) -> pd.DataFrame:
    """Return the reference's ``known_5p`` and ``known_3p`` on each site, or -1, and the fewest ``mismatches``."""
    on_arms = known_matures(verdicts, sites)
    matures = np.append(verdicts.matches["mature"].to_numpy(), -1)[on_arms]
    mismatches = np.append(verdicts.matches["mismatches"].to_numpy(float), np.nan)[on_arms]
    return pd.DataFrame(
        {"known_5p": matures[:, 0], "known_3p": matures[:, 1], "mismatches": np.fmin(*mismatches.T)}
    )


def mature_sequences(text: str, cuts: pd.DataFrame) -> pd.DataFrame:
    """Return ``mature_5p`` and ``mature_3p``, given ``CUTS`` as positions in a text."""
    ends = cuts[list(CUTS)].to_numpy().reshape(-1, len(ARMS), 2)
    return pd.DataFrame(
        {
            f"mature_{arm}": [
                "" if start == NOWHERE else text[start : last + 1] for start, last in own.tolist()
            ]
            for arm, own in zip(ARMS, ends.swapaxes(0, 1), strict=True)
        },
        dtype="str",
    )


def name_precursors(
    surroundings: Packed,
    texts: list[str],
    matched: pd.DataFrame,
    called: NDArray[np.bool_],
    reference: Reference,
) -> pd.DataFrame:
    """Return ``nearest``, ``identity``, ``family``, ``mature``, ``guide`` and ``evidence``.

    ``surroundings`` and ``texts`` hold each precursor with some flank, and ``matched`` is from
    :func:`matched_matures`. A family goes to a known hairpin, and to a homologue only if it is called.
    """
    names, nearest = reference.derived(_names), nearest_hairpins(surroundings, reference)
    hairpins, matures = nearest["hairpin"].to_numpy(), matched[["known_5p", "known_3p"]].to_numpy()
    known = (nearest["identity"].to_numpy() >= _SAME_HAIRPIN) & (matched["mismatches"].to_numpy() == 0)
    named = known | (called & (matures.max(axis=1, initial=-1) >= 0))
    own = np.where(known[:, None], names["own_matures"][hairpins], -1)
    matures = np.where(own >= 0, own, np.where(named[:, None], matures, -1))

    guides = names["mature_guide"][matures]
    is_guide = (guides == "yes") | ((guides[:, ::-1] == "no") & (guides != "no"))
    guide_first = np.where((is_guide[:, 1] & ~is_guide[:, 0])[:, None], matures[:, ::-1], matures)
    held = [
        ",".join(name for name, mature in zip(ids, sequences, strict=True) if name and mature in text)
        for ids, sequences, text in zip(
            names["mature_id"][guide_first].tolist(),
            names["mature_sequence"][guide_first].tolist(),
            texts,
            strict=True,
        )
    ]
    table = {
        "nearest": names["hairpin_id"][hairpins],
        "identity": nearest["identity"],
        "family": np.where(
            known, names["hairpin_family"][hairpins], names["mature_family"][matures.max(axis=1, initial=-1)]
        ),
        "mature": held,
        "guide": np.array(["", *ARMS, "both"])[is_guide @ [1, 2]],
        "evidence": np.select([known, named], [KNOWN, HOMOLOGUE], STRUCTURE),
    }
    return pd.DataFrame(table).astype({name: "str" for name in table if name != "identity"})
