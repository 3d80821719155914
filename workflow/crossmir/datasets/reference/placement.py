"""Where each mature lies in its hairpins, and how the hairpin's structure pairs it."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference.names import Organism
from crossmir.datasets.reference.sources import SHORTEST_MATURE
from crossmir.folding.batch import LONGEST_IN_LANES
from crossmir.folding.mfe import fold
from crossmir.folding.structures import OVERHANG, UNPAIRED
from crossmir.sequences.encoding import pack
from crossmir.sequences.words import word_codes

_WORST_OVERHANG_ERROR = 20  # also that of matures which do not pair with each other
_LONGEST_FOLDED_FOR_ONE_MATURE = 300  # the few longer ones would double the time


def place_matures(hairpins: pd.DataFrame, matures: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each mature in each of its hairpins, with ``hairpin``, ``start`` and ``borrowed``.

    FASTA files do not say which hairpins are a mature's: they are those of its species that hold it and have
    the likest name. A hairpin that gets none borrows the matures of others that it holds.
    """
    held = _held(hairpins, matures)
    mature, hairpin = matures.iloc[held["mature"]], hairpins.iloc[held["hairpin"]]

    def same(column: str) -> NDArray[np.bool_]:
        return mature[column].array == hairpin[column].array

    copy_of_gene = mature["gene"].array == hairpins["gene"].str.replace(r"-\d+$", "", regex=True).array.take(
        held["hairpin"]
    )
    held["likeness"] = np.select([same("gene") | copy_of_gene, same("stem")], [2, 1], 0)
    own = held[same("species") & same("mirgenedb") & (same("curated") | (held["likeness"] > 0))]
    own = own[own["likeness"] == own.groupby("mature")["likeness"].transform("max")]

    kin = same("kingdom") | (mature["taxon"] == "").to_numpy() | (hairpin["taxon"] == "").to_numpy()
    offers = held[kin & ~held["hairpin"].isin(own["hairpin"])]
    borrowed = _choose_loans(offers, matures["sequence"].str.len().to_numpy())
    alone = pd.DataFrame({"mature": np.setdiff1d(matures.index, own["mature"]), "hairpin": -1, "start": -1})

    places = pd.concat([own.assign(borrowed=False), alone.assign(borrowed=False), borrowed])
    places = places.sort_values(["borrowed", "mature", "hairpin"], ignore_index=True)
    placed = matures.iloc[places["mature"]].reset_index(drop=True)
    placed[["hairpin", "start", "borrowed"]] = places[["hairpin", "start", "borrowed"]]
    return _inherit(placed, hairpins)


def _held(hairpins: pd.DataFrame, matures: pd.DataFrame) -> pd.DataFrame:
    """Return every pair of a mature and a hairpin that holds it."""
    rows_of = defaultdict(list)
    for row, sequence in enumerate(matures["sequence"].tolist()):
        rows_of[sequence].append(row)
    found = []
    for hairpin, start, sequence in _occurrences(hairpins["sequence"].tolist(), list(rows_of)):
        found += [(row, hairpin, start) for row in rows_of[sequence]]
    held = pd.DataFrame(np.array(found, np.int64).reshape(-1, 3), columns=["mature", "hairpin", "start"])
    # A perfect inverted repeat holds its mature on both arms.
    late = (matures["arm"] == "3p").to_numpy()[held["mature"]]
    held = held.iloc[np.argsort(np.where(late, -held["start"], held["start"]), kind="stable")]
    return held.drop_duplicates(["mature", "hairpin"], ignore_index=True)


def _occurrences(hairpins: list[str], matures: list[str]) -> Iterator[tuple[int, int, str]]:
    by_start = defaultdict(list)
    for mature in matures:
        by_start[mature[:SHORTEST_MATURE]].append(mature)
    packed = pack(hairpins)
    # NO_WORD is among the first words too, if some mature has an ambiguous base there.
    first_words = word_codes(pack(by_start), SHORTEST_MATURE)[SHORTEST_MATURE - 1 :: SHORTEST_MATURE]
    ends = np.flatnonzero(pd.Index(word_codes(packed, SHORTEST_MATURE)).isin(first_words))
    owners = np.searchsorted(packed.starts, ends, "right") - 1
    starts = ends - packed.starts[owners] - SHORTEST_MATURE + 1
    for owner, start in zip(owners[starts >= 0].tolist(), starts[starts >= 0].tolist(), strict=True):
        for mature in by_start.get(hairpins[owner][start : start + SHORTEST_MATURE], ()):
            if hairpins[owner].startswith(mature, start):
                yield owner, start, mature


def _choose_loans(offers: pd.DataFrame, lengths: NDArray[np.int64]) -> pd.DataFrame:
    """Give each hairpin matures that do not overlap, from the 5' ends that most records agree on."""
    offers = offers.assign(votes=offers.groupby(["hairpin", "start"])["mature"].transform("size"))
    offers = offers.sort_values(["votes", "likeness", "mature"], ascending=[False, False, True])
    offers = offers.drop_duplicates(["hairpin", "start"])
    taken: dict[int, set[int]] = defaultdict(set)
    chosen = []
    for mature, hairpin, start in offers[["mature", "hairpin", "start"]].to_numpy().tolist():
        bases = range(start, start + lengths[mature])
        chosen.append(taken[hairpin].isdisjoint(bases))
        if chosen[-1]:
            taken[hairpin].update(bases)
    return offers[np.array(chosen, bool)].assign(borrowed=True)


def _inherit(placed: pd.DataFrame, hairpins: pd.DataFrame) -> pd.DataFrame:
    """Let a mature stand for its hairpin's gene. A loan keeps its lender's stem if the hairpin has none."""
    inside = placed["hairpin"] >= 0
    owners = hairpins.iloc[placed.loc[inside, "hairpin"]].set_axis(placed.index[inside])
    placed["stem"] = owners["stem"][owners["stem"] != ""].reindex(placed.index).fillna(placed["stem"])
    placed["kingdom"] = (
        owners["kingdom"][owners["kingdom"] != ""].reindex(placed.index).fillna(placed["kingdom"])
    )
    loans = placed["borrowed"]
    for column in {"gene", "curated", "mirgenedb", *Organism._fields} - {"kingdom"}:
        placed.loc[loans, column] = owners.loc[loans[inside], column]
    placed.loc[loans, "arm"] = ""
    return placed


def describe_duplexes(hairpins: pd.DataFrame, matures: pd.DataFrame) -> pd.DataFrame:
    """Return ``arm``, ``paired``, ``both_arms`` and ``overhang_error`` for placed matures."""
    inside = matures[matures["hairpin"] >= 0]
    owner, start = inside["hairpin"].to_numpy(), inside["start"].to_numpy()
    end = start + inside["sequence"].str.len().to_numpy(np.int64)
    lengths = hairpins["sequence"].str.len().to_numpy(np.int64)
    count = np.bincount(owner, minlength=len(hairpins))
    folded = lengths <= np.select([count > 1, count == 1], [LONGEST_IN_LANES, _LONGEST_FOLDED_FOR_ONE_MATURE])
    packed = pack(hairpins["sequence"].where(folded, "").tolist())
    partners = fold(packed).partners

    # [mature, base]: its place in the hairpin, and its partner's if that is outside the mature
    places = start[:, None] + np.arange((end - start).max(initial=1))
    within = (places < end[:, None]) & folded[owner, None]
    opposite = np.full(places.shape, UNPAIRED)
    opposite[within] = partners[(packed.starts[owner, None] + places)[within]]
    paired = (opposite != UNPAIRED) & ((opposite < start[:, None]) | (opposite >= end[:, None]))

    lead = np.where(paired, np.sign(opposite - places), 0).sum(axis=1)
    lead = np.where(lead == 0, lengths[owner] - start - end, lead)
    arm = inside["arm"].where(inside["arm"] != "", np.where(lead > 0, "5p", "3p"))

    sides = pd.DataFrame({"hairpin": owner, "row": np.arange(len(owner)), "side": arm.to_numpy()})
    couples = sides[sides["side"] == "5p"].merge(sides[sides["side"] == "3p"], on="hairpin")
    five, three = couples["row_x"].to_numpy(), couples["row_y"].to_numpy()
    duplex = paired[five] & (opposite[five] >= start[three, None]) & (opposite[five] < end[three, None])
    # Along an unbroken helix, a base's place and its partner's have a constant sum.
    sums, rows = (places + opposite)[five], np.arange(len(five))
    outer, inner = sums[rows, duplex.argmax(axis=1)], sums[rows, -1 - duplex[:, ::-1].argmax(axis=1)]
    errors = np.abs(end[three] - 1 + start[five] - outer - OVERHANG)
    errors += np.abs(end[five] - 1 + start[three] - inner - OVERHANG)
    errors = np.where(duplex.any(axis=1), np.minimum(errors, _WORST_OVERHANG_ERROR), _WORST_OVERHANG_ERROR)
    least = np.full(len(owner), np.nan)
    for members in five, three:
        np.fmin.at(least, members, errors)

    share = np.where(folded[owner], paired.sum(axis=1) / (end - start), np.nan)
    table = pd.DataFrame({"paired": share, "overhang_error": least}, inside.index).reindex(matures.index)
    return table.assign(
        arm=arm.reindex(matures.index).fillna(matures["arm"]), both_arms=table["overhang_error"].notna()
    )
