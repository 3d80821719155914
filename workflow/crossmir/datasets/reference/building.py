"""From a reference's records to its two tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmir.datasets.reference.families import join_families
from crossmir.datasets.reference.guides import find_guides
from crossmir.datasets.reference.heads import SEED, complexity
from crossmir.datasets.reference.names import PART
from crossmir.datasets.reference.placement import describe_duplexes, place_matures
from crossmir.datasets.reference.sources import LONGEST_MATURE
from crossmir.datasets.reference.taxa import find_taxon
from crossmir.datasets.taxonomy import Lineage

_HAIRPIN_COLUMNS = ["id", "species", "kingdom", "sequence", "family", "taxon", "curated"]
_MATURE_COLUMNS = [
    *("id", "sequence", "hairpin", "start", "arm", "species", "kingdom", "family", "guide", "taxon"),
    *("genera", "orders", "both_arms", "overhang_error", "copies", "complexity", "curated", "borrowed"),
    *("paired", "duplex_genera", "family_genera", "family_copies", "species_conserved"),
]
_FAMILY = ["kingdom", "family"]
_GOOD_OVERHANG_ERROR = 2


def build_tables(entries: pd.DataFrame, without: Sequence[Lineage] = ()) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the hairpins and the matures of :class:`~crossmir.datasets.reference.tables.Reference`."""
    left_out = [
        taxon
        for taxon in entries["taxon"].unique()
        if any(find_taxon(taxon)[: len(clade)] == clade for clade in without)
    ]
    entries = entries[~entries["taxon"].isin(left_out)]
    long = entries["sequence"].str.len() > LONGEST_MATURE
    hairpins = entries[long].reset_index(drop=True)
    matures = place_matures(hairpins, entries[~long].reset_index(drop=True))
    matures = matures.assign(**describe_duplexes(hairpins, matures))
    _fill_stems(hairpins, matures)
    matures["seed"] = matures["sequence"].str[SEED]
    matures["complexity"] = complexity(matures["sequence"])
    matures["guide"] = pd.array(find_guides(matures), "str")
    families = join_families(matures)
    for table in hairpins, matures:
        joined = [families.get(name, name) for name in map(tuple, table[["kingdom", "stem"]].to_numpy())]
        table[_FAMILY] = pd.DataFrame(joined, columns=_FAMILY, dtype="str")
    return hairpins[_HAIRPIN_COLUMNS], matures.assign(**_support(hairpins, matures))[_MATURE_COLUMNS]


def _fill_stems(hairpins: pd.DataFrame, matures: pd.DataFrame) -> None:
    """Give a hairpin and its matures one stem and kingdom. Failing a known name, the stem is the user's."""
    inside = matures["hairpin"] >= 0
    for column in "stem", "kingdom":
        offered = matures[inside & (matures[column] != "")].sort_values("star", kind="stable")
        offers = offered.groupby("hairpin")[column].first().reindex(hairpins.index, fill_value="")
        hairpins[column] = hairpins[column].where(hairpins[column] != "", offers)
    for table in hairpins, matures:
        own_names = table["id"].str.replace(PART.pattern, "", regex=True)
        table["stem"] = table["stem"].where(table["stem"] != "", own_names)
    for column in "stem", "kingdom":
        matures.loc[inside, column] = hairpins[column].array.take(matures.loc[inside, "hairpin"])


def _support(hairpins: pd.DataFrame, matures: pd.DataFrame) -> dict[str, pd.Series]:
    """Count what speaks for and against each mature across the reference."""
    # Records that name no species add to no other's count.
    matures = matures.assign(**{rank: matures[rank].replace("", np.nan) for rank in ("genus", "order")})
    alike = [matures[column] for column in (*_FAMILY, "seed", "arm")]
    genera = matures["genus"].groupby(alike).transform("nunique").clip(lower=1)
    orders = matures["order"].groupby(alike).transform("nunique").clip(lower=1)
    with_duplex = matures["genus"].where(matures["overhang_error"] <= _GOOD_OVERHANG_ERROR)

    # Two databases list one gene under two names, and MirGeneDB lists its variants.
    genes = hairpins.assign(gene=hairpins["gene"].str.replace(r"-v\d+$", "", regex=True))
    counts = (
        genes.groupby([*_FAMILY, "species", "mirgenedb"])["gene"].nunique().groupby(level=[0, 1, 2]).max()
    )
    copies = counts.reindex(pd.MultiIndex.from_frame(matures[[*_FAMILY, "species"]]), fill_value=0)
    matures["copies"] = copies.to_numpy(np.int64)
    family = matures.groupby(_FAMILY)
    return {
        "genera": genera,
        "orders": orders,
        "copies": matures["copies"],
        "duplex_genera": with_duplex.groupby(alike).transform("nunique"),
        "family_genera": family["genus"].transform("nunique").clip(lower=1),
        "family_copies": family["copies"].transform("max"),
        "species_conserved": (orders > 1).groupby(matures["species"]).transform("mean").astype(float),
    }
