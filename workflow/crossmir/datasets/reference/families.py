"""Families: names joined by seed and homology.

Names are taken from the most widespread down. Each joins at most one earlier family, through a leading mature
whose seed and arm are the founder's. Two families never merge, so no entry can chain them.
"""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference.heads import LOWEST_COMPLEXITY, head_codes
from crossmir.sequences.encoding import N

_LEADING_SHARE = 0.25  # of the genera that have the name's commonest seed
_MOST_MISMATCHES = (3, 4, 6)  # if neither, one or both are conserved; those seldom share a seed by chance
_CONSERVED_GENERA = 3

_NAME = ["kingdom", "stem"]


class _Lead(NamedTuple):
    """The matures of one name that share a seed and an arm."""

    seed: str
    arm: str
    heads: NDArray[np.uint8]
    conserved: bool


class _Name(NamedTuple):
    kingdom: str
    stem: str
    curated: bool  # as a family of its own, by MirGeneDB
    homeless: bool  # of no known organism, so it may join a family of any kingdom
    orders: int
    genera: int


def join_families(matures: pd.DataFrame) -> dict[tuple[str, str], tuple[str, str]]:
    """Map each kingdom and stem to a kingdom and family. A name of no organism takes its family's."""
    leads = _leads(matures)
    members: dict[_Name, list[_Name]] = {}
    by_seed: dict[str, list[tuple[_Name, _Lead]]] = defaultdict(list)
    for name in _ranked_names(matures):
        own = leads[name.kingdom, name.stem]
        founder = _likest_founder(name, own, by_seed) or name
        members.setdefault(founder, []).append(name)
        seeds = {lead.seed for lead in leads[founder.kingdom, founder.stem]}
        for lead in own:
            if lead.seed in seeds:
                by_seed[lead.seed].append((founder, lead))
    families: dict[tuple[str, str], tuple[str, str]] = {}
    for founder, names in members.items():
        family = founder.kingdom, _namesake(names)
        families |= {(name.kingdom, name.stem): family for name in names}
    return families


def _ranked_names(matures: pd.DataFrame) -> list[_Name]:
    numbered = matures["mirgenedb"] & ~matures["stem"].str.contains("-novel-")
    names = matures.assign(
        numbered=numbered, homeless=matures["kingdom"].eq("") & matures["taxon"].eq("")
    ).groupby(_NAME, as_index=False)
    table = names.agg(
        curated=("numbered", "any"),
        homeless=("homeless", "all"),
        orders=("order", "nunique"),
        genera=("genus", "nunique"),
    )
    return sorted(
        map(_Name._make, table.to_numpy().tolist()),
        key=lambda name: (
            not name.curated,
            name.homeless,
            -name.orders,
            -name.genera,
            name_order(name.stem),
        ),
    )


def _leads(matures: pd.DataFrame) -> dict[tuple[str, str], list[_Lead]]:
    table = matures[(matures["guide"] != "no") & (matures["complexity"] >= LOWEST_COMPLEXITY)]
    table = table.assign(genera=table.groupby([*_NAME, "seed", "arm"])["genus"].transform("nunique"))
    leading = table["genera"] >= _LEADING_SHARE * table.groupby(_NAME)["genera"].transform("max")
    table = table[leading | table["mirgenedb"]].drop_duplicates([*_NAME, "arm", "sequence"])
    heads, rows = head_codes(table["sequence"]), defaultdict(list)
    for row, key in enumerate(table[[*_NAME, "seed", "arm", "genera"]].to_numpy().tolist()):
        rows[tuple(key)].append(row)
    leads = defaultdict(list)
    for (kingdom, stem, seed, arm, genera), own in rows.items():
        leads[kingdom, stem].append(_Lead(seed, arm, heads[own], genera >= _CONSERVED_GENERA))
    return leads


def _likest_founder(
    name: _Name, own: list[_Lead], by_seed: dict[str, list[tuple[_Name, _Lead]]]
) -> _Name | None:
    if name.curated:
        return None
    best, fewest = None, max(_MOST_MISMATCHES) + 1
    for lead in own:
        for founder, other in by_seed[lead.seed]:
            foreign = name.kingdom != founder.kingdom and not name.homeless
            if foreign or {lead.arm, other.arm} == {"5p", "3p"}:
                continue
            different = (lead.heads[:, None] != other.heads) & (lead.heads[:, None] != N) & (other.heads != N)
            mismatches = different.sum(axis=2).min()
            if mismatches <= _MOST_MISMATCHES[lead.conserved + other.conserved] and mismatches < fewest:
                best, fewest = founder, mismatches
    return best


def _namesake(names: list[_Name]) -> str:
    """Return MirGeneDB's name, or else the oldest of those that are about as widespread as the founder."""
    if names[0].curated:
        return names[0].stem
    founder = names[0]
    widespread = [
        name for name in names if 2 * name.orders >= founder.orders and 2 * name.genera > founder.genera
    ]
    return min((name.stem for name in widespread), key=name_order, default=founder.stem)


def name_order(stem: str) -> tuple[float, str]:
    """Order names as they were given: those from genetics, the numbered ones, and then all others."""
    if re.fullmatch(r"(?:let|lsy)-\d+|bantam", stem):
        return 0, stem
    return int(match[1]) if (match := re.fullmatch(r"(?:mir-|lin-|MIR)(\d+)", stem)) else np.inf, stem
