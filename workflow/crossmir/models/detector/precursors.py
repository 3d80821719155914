"""From the judge's sites to precursors with their matures, and the names that the reference gives them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, nearest_hairpins
from crossmir.models.detector.homology import ARMS
from crossmir.models.detector.judge import Verdicts
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.reading import (
    CUTS,
    LAST_5P,
    START_3P,
    Rows,
    find_footing,
    place_cuts,
    precursor_spans,
)
from crossmir.sequences.encoding import Packed, cut_out, decode, unpack

KNOWN, HOMOLOGUE, STRUCTURE = "known", "homologue", "structure"
NAMES = ("family", "mature", "guide")

_SAME_HAIRPIN = 0.98
_SURROUNDINGS = 100
_PROBE = 20  # so many identical bases show where a known hairpin lies
_MISMATCH_COST = 0.5  # in the logarithm of the genera that agree on where a mature starts
_SAME_MATURE = 12  # a known hairpin's own mature starts this near to the one that was matched
_PLAUSIBLE_LENGTHS = 18, 26


def _texts(reference: Reference) -> dict[str, NDArray]:
    """Return the reference's columns as arrays that end in an empty value, which row -1 takes."""
    matures = reference.matures
    columns = {f"mature_{name}": matures[name] for name in ("id", "sequence", "family", "guide")}
    columns |= {f"hairpin_{name}": reference.hairpins[name] for name in ("id", "family", "sequence")}
    texts = {name: np.array([*column.tolist(), ""], object) for name, column in columns.items()}
    placed = matures[(matures["hairpin"] >= 0) & matures["arm"].isin(ARMS)]
    placed = placed.sort_values(
        "genera", kind="stable"
    )  # of two on one arm, the more widespread is written last
    texts["own_matures"] = np.full((len(reference.hairpins) + 1, len(ARMS)), -1)
    texts["own_matures"][placed["hairpin"], pd.Index(ARMS).get_indexer(placed["arm"])] = placed.index
    kin = [matures[name] for name in ("kingdom", "family", "arm")]
    usual = matures["sequence"].str.len().groupby([*kin, matures["sequence"].str[1:8]]).transform("median")
    texts["usual_length"] = np.append(np.ceil(usual.to_numpy(float)), 0).astype(np.int64)
    return texts


def _matches_on_arms(verdicts: Verdicts, sites: Rows) -> Rows:
    """Return ``[site, arm]``: a match of the site's family, or -1. Of shifted ones, the commonest wins."""
    matches, best = verdicts.matches, verdicts.sites["match"].to_numpy()
    site, arm, family = (matches[name].to_numpy() for name in ("site", "arm", "family"))
    kin = (best[site] >= 0) & (family == family[best[site]]) & (matches["likeness"].to_numpy() > 0)
    rising = np.lexsort(
        [matches["cut_chance"], matches["log_genera"] - _MISMATCH_COST * matches["mismatches"]]
    )
    rising = rising[kin[rising]]
    on_arms = np.full((len(best), len(ARMS)), -1)
    on_arms[site[rising], arm[rising]] = rising
    return on_arms[sites]


def of_best_match(verdicts: Verdicts, column: str) -> Rows:
    """Return a column of the matches for each site's best one, or -1."""
    return np.append(verdicts.matches[column].to_numpy(), -1)[verdicts.sites["match"].to_numpy()]


def _matched_matures(verdicts: Verdicts, sites: Rows) -> tuple[Rows, Rows, NDArray[np.bool_]]:
    """Return ``[site, arm]`` of known matures and of their starts, and whether one lies beyond the site."""
    on_arms = _matches_on_arms(verdicts, sites)
    matures, starts = (
        np.append(verdicts.matches[name].to_numpy(), NOWHERE)[on_arms] for name in ("mature", "position")
    )
    mature, start, partner, distance = (
        of_best_match(verdicts, name)[sites] for name in ("mature", "position", "partner", "to_partner")
    )
    distant = (partner >= 0) & (np.abs(starts - (start + distance)[:, None]).min(axis=1) > _SAME_MATURE)
    rows, arms = np.flatnonzero(distant), (distance[distant] < 0).astype(np.int64)
    matures[rows, arms], matures[rows, 1 - arms] = mature[rows], partner[rows]
    starts[rows, arms], starts[rows, 1 - arms] = start[rows], (start + distance)[rows]
    return matures, starts, distant


def _pins(packed: Packed, starts: Rows, lengths: Rows) -> Rows:
    """Return ``[site, CUTS]`` for matures given as ``[site, arm]``, cut short where their sequence ends."""
    lasts = np.minimum(starts + lengths, np.append(packed.starts, 0)[packed.owners(starts) + 1]) - 1
    return np.where(starts[..., None] != NOWHERE, np.stack([starts, lasts], axis=2), NOWHERE).reshape(
        -1, len(CUTS)
    )


def locate(verdicts: Verdicts, sites: Rows, pins: Rows | None = None) -> pd.DataFrame:
    """Return each site's precursor (``start``, ``end``) and ``CUTS``, as positions in the packed codes.

    ``pins`` holds the cuts that other evidence gives, or ``NOWHERE``.
    """
    rows, kingdoms = (verdicts.sites[name].to_numpy()[sites] for name in ("stem_loop", "kingdom"))
    pins = np.full((len(sites), len(CUTS)), NOWHERE) if pins is None else pins
    cuts = place_cuts(verdicts.reading, rows, kingdoms, pins)
    start, end = precursor_spans(verdicts.reading, rows, cuts)
    # A mature that runs through the loop, as in mir-451, leaves no room for a second.
    overlap = (cuts[:, LAST_5P] >= cuts[:, START_3P]) & (cuts[:, START_3P] != NOWHERE)
    lengths = np.repeat(cuts[:, 1::2] - cuts[:, ::2] + 1, 2, axis=1)
    implausible = overlap[:, None] | (lengths < _PLAUSIBLE_LENGTHS[0]) | (lengths > _PLAUSIBLE_LENGTHS[1])
    cuts[implausible & (pins == NOWHERE)] = NOWHERE
    start = np.minimum(start, np.where(cuts == NOWHERE, start[:, None], cuts).min(axis=1))
    return pd.DataFrame(cuts, columns=CUTS).assign(start=start, end=np.maximum(end, cuts.max(axis=1) + 1))


def _find_all(matures: NDArray, surroundings: list[str], near: Rows) -> Rows:
    """Return ``[site, arm]``: where each mature lies in its site's text, looking first around ``near``."""
    found = [
        [
            (at if (at := text.find(mature, max(expected - _SAME_MATURE, 0))) >= 0 else text.find(mature))
            if mature
            else NOWHERE
            for mature, expected in zip(own, places, strict=True)
        ]
        for own, text, places in zip(matures.tolist(), surroundings, near.tolist(), strict=True)
    ]
    return np.array(found, np.int64).reshape(-1, len(ARMS))


def _arms_at(verdicts: Verdicts, sites: Rows, starts: Rows) -> Rows:
    """Return the arm of its site's stem-loop that holds each of ``[site, mature]``, or ``NOWHERE``."""
    rows, kingdoms = (verdicts.sites[name].to_numpy()[sites].repeat(2) for name in ("stem_loop", "kingdom"))
    arms = find_footing(verdicts.reading, rows, kingdoms, starts.ravel()).arms
    return np.where(starts == NOWHERE, NOWHERE, arms.reshape(starts.shape))


def _lies_beside(hairpin: str, text: str, centre: int) -> bool:
    """Tell whether pieces of a hairpin occur in a text, but nowhere so that it would cover ``centre``."""
    pieces = {at: hairpin[at : at + _PROBE] for at in range(0, len(hairpin) - _PROBE + 1, _PROBE)}
    return not any(
        piece in text[max(centre - len(hairpin) + at + 1, 0) : centre + at + _PROBE]
        for at, piece in pieces.items()
    ) and any(piece in text for piece in pieces.values())


def _nearest_at_sites(around: Packed, spans: Rows, reference: Reference) -> pd.DataFrame:
    """Return the nearest hairpin of each precursor, given as a span of its surroundings.

    Surroundings tell paralogues apart, but favour long entries: a neighbour in a cluster, or a relative's
    with more flank. So the precursor alone decides if it leads away from the one, or to an exact copy.
    """
    sequences, texts = reference.derived(_texts)["hairpin_sequence"], unpack(around)
    nearest = nearest_hairpins(around, reference)
    hairpins = nearest["hairpin"].to_numpy()
    beside = np.array(
        list(map(_lies_beside, sequences[hairpins], texts, spans.sum(axis=1) // 2, strict=True)), bool
    )
    rows = np.flatnonzero(beside | (nearest["identity"].to_numpy() < 1) & nearest["may_hold_one"].to_numpy())
    bare = cut_out(around.codes, *(spans[rows] + around.starts[rows, None]).T.copy())
    again = nearest_hairpins(bare, reference).set_axis(rows)
    exact = np.array([at >= 0 and sequences[at] in texts[row] for row, at in again["hairpin"].items()], bool)
    nearest.loc[rows[exact | beside[rows]]] = again[exact | beside[rows]]
    return nearest


def describe_precursors(
    verdicts: Verdicts, sites: Rows, reference: Reference, pins: Rows | None = None
) -> pd.DataFrame:
    """Return what :func:`locate` does, with the matures' sequences and all that the reference says.

    ``known_5p`` and ``known_3p`` are the reference's matures on a site, or -1. A known hairpin gets its own
    matures, a homologue those of its family, and the network places the rest. ``pins`` overrule all three.
    """
    texts, packed = reference.derived(_texts), verdicts.reading.packed
    matures, starts, distant = _matched_matures(verdicts, sites)
    located = locate(verdicts, sites, _pins(packed, starts, texts["usual_length"][matures]))
    start, end = located["start"].to_numpy(), located["end"].to_numpy()
    firsts, lasts = packed.clip(start, start - _SURROUNDINGS, end + _SURROUNDINGS)
    around = cut_out(packed.codes, firsts, lasts)
    nearest = _nearest_at_sites(around, located[["start", "end"]].to_numpy() - firsts[:, None], reference)
    hairpins = nearest["hairpin"].to_numpy()
    known = (nearest["identity"].to_numpy() >= _SAME_HAIRPIN) & (
        of_best_match(verdicts, "mismatches")[sites] == 0
    )

    namesakes = np.where(known[:, None], texts["own_matures"][hairpins], matures)
    expected = located[["start_5p", "start_3p"]].to_numpy() - firsts[:, None]
    held = _find_all(texts["mature_sequence"][namesakes], unpack(around), expected)
    # The reference may fold a hairpin otherwise, or misname its arms.
    placed = (known & ~distant)[:, None] & (held != NOWHERE)
    arms = _arms_at(verdicts, sites, np.where(placed, held + firsts[:, None], NOWHERE))
    swapped = (arms == [1, 0]).any(axis=1) & (arms != [0, 1]).all(axis=1)
    for pairs in namesakes, held, arms:
        pairs[swapped] = pairs[swapped, ::-1]
    sequences, own = (
        texts["mature_sequence"][namesakes],
        known[:, None] & (held != NOWHERE) & (arms != [1, 0]),
    )
    starts, matures = np.where(own, held + firsts[:, None], starts), np.where(own, namesakes, matures)
    lengths = np.where(own, np.vectorize(len, otypes=[int])(sequences), texts["usual_length"][matures])
    located[known] = locate(verdicts, sites[known], _pins(packed, starts[known], lengths[known])).to_numpy()

    if pins is not None:
        moved, usual = (pins != NOWHERE).any(axis=1) & ~distant, _pins(packed, starts, lengths)
        located[moved] = locate(
            verdicts, sites[moved], np.where(pins == NOWHERE, usual, pins)[moved]
        ).to_numpy()

    guides = texts["mature_guide"][matures]
    is_guide = (guides == "yes") | ((guides[:, ::-1] == "no") & (guides != "no"))
    names = np.where(held != NOWHERE, texts["mature_id"][namesakes], "")
    names = np.where((is_guide[:, 1] & ~is_guide[:, 0])[:, None], names[:, ::-1], names)
    matched, text = matures.max(axis=1), decode(packed.codes)
    table = {
        "nearest": texts["hairpin_id"][hairpins],
        "family": np.where(known, texts["hairpin_family"][hairpins], texts["mature_family"][matched]),
        "mature": [",".join(filter(None, pair)) for pair in names.tolist()],
        "guide": np.array(["", *ARMS, "both"])[is_guide @ [1, 2]],
        "evidence": np.select([known, matched >= 0], [KNOWN, HOMOLOGUE], STRUCTURE),
    }
    for arm in ARMS:
        ends = located[[f"start_{arm}", f"last_{arm}"]].to_numpy().tolist()
        table[f"mature_{arm}"] = ["" if start == NOWHERE else text[start : last + 1] for start, last in ends]
    described = pd.DataFrame(table, dtype="str").assign(
        identity=nearest["identity"], known_5p=matures[:, 0], known_3p=matures[:, 1]
    )
    return located.join(described)


def withhold_names(precursors: pd.DataFrame, called: NDArray[np.bool_]) -> pd.DataFrame:
    """Take the names from homologues that are not called: a mature's likeness alone makes no family."""
    doubtful = ~called & (precursors["evidence"] == HOMOLOGUE).to_numpy()
    blanks = dict.fromkeys(NAMES, "") | {"evidence": STRUCTURE}
    return precursors.assign(
        **{name: precursors[name].mask(doubtful, blank) for name, blank in blanks.items()}
    )
