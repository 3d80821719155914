"""How reads lie on stem-loops: the cuts that they show, and the measures by which they are weighed."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from crossmir.folding.stem_loops import StemLoops
from crossmir.folding.structures import OVERHANG, UNPAIRED
from crossmir.models.detector.homology import pair_up
from crossmir.models.detector.judge import Verdicts
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.precursors import locate
from crossmir.models.detector.reading import CUTS, PLANT, Rows, find_footing
from crossmir.reads.keys import MAX_LENGTH
from crossmir.reads.mapping import Mapping
from crossmir.reads.windows import reads_in_sequences
from crossmir.sequences.encoding import Packed, U

FEWEST_READS = 3
"""At one 5' end, for it to count as a pile."""
MATURE_LENGTHS = np.array([(20, 25), (20, 24)])
"""The shortest and the longest that a pile's reads may be, for each kingdom."""
LONGEST_USUAL_PLANT_MATURE = 22
SLACK = 1
"""A read starts at a cut if it is off by no more than this."""

_LEAST_UNTRIMMED = 0.1  # with this share of a pile long enough, the shorter reads count as trimmed
_MISPLACED = 0.9  # a pile with this share of untemplated ends has its source elsewhere
_STAR_REACH = 4  # how far from where the duplex puts it the other arm's pile is sought
_PRECURSOR_MARGIN = 5
_SURROUNDINGS = 100
_MOST_READS = 1000  # more prove no more, and so the weights hold for deeper libraries than they saw
_MOST_MOLECULES = 30
_DEPTH_FOR_STRAYS = 100  # around a higher pile, stray reads count as in a library thinned to this


class Profile(NamedTuple):
    """The reads of some sequences, summed by the position of their 5' ends in the packed codes."""

    ends: pd.DataFrame
    """By ``position`` on the given strand: ``reads``, the commonest templated ``length``, and other sums."""
    opposite: pd.Series
    """The reads of the other strand, by their lowest position."""

    def total(self, column: str, starts: Rows, ends: Rows) -> NDArray[np.float64]:
        """Return a column's sum over each range of positions."""
        return _range_sums(self.ends[column], starts, ends)

    def near(self, positions: Rows, slack: int, column: str = "reads") -> NDArray[np.float64]:
        """Return a column's sum within ``slack`` of each position; 0 for ``NOWHERE``."""
        return self.total(column, positions - slack, positions + slack + 1) * (positions != NOWHERE)

    def highest(self, owners: Rows, rows: Rows, count: int) -> Rows:
        """Return, for each of ``count`` owners, the position of its row with most reads, or ``NOWHERE``."""
        rising = np.lexsort([-rows, self.ends["reads"].to_numpy()[rows]])
        tops = np.full(count, NOWHERE)
        tops[owners[rising]] = self.ends.index.to_numpy()[rows[rising]]
        return tops

    def highest_near(self, positions: Rows, reach: int) -> Rows:
        """Return the position with most reads within ``reach`` of each, or ``NOWHERE``."""
        rows = self.ends.index.get_indexer(
            pd.Index((positions[:, None] + np.arange(-reach, reach + 1)).ravel())
        )
        owners = np.repeat(np.arange(len(positions)), 2 * reach + 1)
        found = (rows >= 0) & (positions[owners] != NOWHERE)
        return self.highest(owners[found], rows[found], len(positions))

    def lengths(self, positions: Rows) -> Rows:
        """Return the commonest length of the reads at each position, or 0."""
        return self.ends["length"].reindex(positions, fill_value=0).to_numpy()


def _range_sums(values: pd.Series, starts: Rows, ends: Rows) -> NDArray[np.float64]:
    sums, positions = np.append(0.0, np.cumsum(values.to_numpy())), values.index.to_numpy()
    return (
        sums[np.searchsorted(positions, np.maximum(ends, starts))] - sums[np.searchsorted(positions, starts)]
    )


def profile_reads(mapping: Mapping, packed: Packed, kingdom: int) -> Profile:
    """Sum the reads in stretches of the genome, repeat-derived ones included."""
    found = reads_in_sequences(mapping, packed)
    count, length, untemplated, sense = found.count, found.length, found.untemplated, ~found.antisense
    position = packed.starts[found.window] + found.offset
    shortest, longest = MATURE_LENGTHS[kingdom]
    shares: dict[str, NDArray] = {
        "reads": np.ones(len(count)),
        "too_long": length > (LONGEST_USUAL_PLANT_MATURE if kingdom == PLANT else longest),
        "untemplated": untemplated > 0,
        "shared": found.places > 1,
        "log_places": np.log(found.places),
    }
    positions, row = np.unique(position[sense], return_inverse=True)
    ends = pd.DataFrame(
        {name: np.bincount(row, (count * share)[sense], len(positions)) for name, share in shares.items()},
        index=positions,
    )
    by_length = np.zeros((len(positions), MAX_LENGTH + 1), np.int64)
    np.add.at(by_length, (row, (length - untemplated)[sense]), count[sense])
    by_length[
        by_length[:, shortest:].sum(axis=1) >= _LEAST_UNTRIMMED * ends["reads"].to_numpy(), :shortest
    ] = 0
    opposite = pd.Series(count[~sense], (position - length + untemplated + 1)[~sense]).sort_index()
    reads_at = csr_array((np.ones(len(row)), (row, np.arange(len(row)))), shape=(len(positions), len(row)))
    by_library = mapping.libraries.counts[found.read[sense]]
    ends = ends.assign(
        length=by_length.argmax(axis=1),
        libraries=np.diff((reads_at @ by_library).indptr),
        molecules=reads_at @ np.diff(by_library.indptr),  # a library's identical reads may be copies of one
        occupied=1,
    )
    return Profile(ends, opposite)


class Piles(NamedTuple):
    """What the reads show on those ``sites`` of the judge that have any."""

    sites: Rows
    guides: Rows
    """Where the highest pile of each starts."""
    pins: Rows
    """``[site, CUTS]``: the matures as the reads cut them, or ``NOWHERE``."""
    arm_reads: NDArray[np.float64]
    """``[site, arm]``: the reads at each mature's 5' end."""
    measures: pd.DataFrame


def _pin(pins: Rows, arms: Rows, starts: Rows, lengths: Rows) -> None:
    rows = np.flatnonzero(starts != NOWHERE)
    pins[rows, 2 * arms[rows]], pins[rows, 2 * arms[rows] + 1] = starts[rows], (starts + lengths - 1)[rows]


def _duplex_flaws(loops: StemLoops, starts: Rows, lengths: Rows) -> tuple[Rows, Rows]:
    """Return the mismatched positions of each mature's duplex, and how many of them are bulges."""
    steps = np.arange(MAX_LENGTH)
    places = (starts - loops.starts)[:, None] + steps
    inside = (places >= 0) & (places < (loops.ends - loops.starts)[:, None])
    partners = loops.partners[loops.offsets[:, None] + np.where(inside, places, 0)]
    paired = inside & (partners != UNPAIRED) & (steps < (lengths - OVERHANG)[:, None])
    # From one pair to the next, the two sides of a loop differ by its bulge.
    sums = pd.DataFrame(np.where(paired, places + partners, np.nan)).ffill(axis="columns").to_numpy()
    shifts = np.nan_to_num(np.diff(sums, axis=1)).astype(np.int64)
    unpaired = lengths - OVERHANG - paired.sum(axis=1)
    return unpaired + np.maximum(-shifts, 0).sum(axis=1), np.abs(shifts).sum(axis=1)


def find_piles(verdicts: Verdicts, profile: Profile) -> Piles:
    """Take each site's highest pile for its guide, seek the star opposite, and measure both."""
    reading, packed = verdicts.reading, verdicts.reading.packed
    rows, kingdoms = (verdicts.sites[name].to_numpy() for name in ("stem_loop", "kingdom"))
    loops = reading.stem_loops.take(rows)
    owners = packed.owners(loops.starts)
    positions = profile.ends.index.to_numpy()
    site, end = pair_up(loops.starts, loops.ends, positions)
    own = positions[end] >= packed.starts[owners[site]]
    guides = profile.highest(site[own], end[own], len(rows))
    footing = find_footing(reading, rows, kingdoms, guides)
    sites = np.flatnonzero((guides != NOWHERE) & (footing.arms != NOWHERE))
    guides, arms, kingdoms, owners = guides[sites], footing.arms[sites], kingdoms[sites], owners[sites]

    pins, lengths = np.full((len(sites), len(CUTS)), NOWHERE), profile.lengths(guides)
    _pin(pins, arms, guides, lengths)
    duplex = locate(verdicts, sites, pins)
    expected = np.where(arms == 0, duplex["start_3p"], duplex["start_5p"])
    stars = profile.highest_near(expected, _STAR_REACH)
    star_lengths, (shortest, longest) = profile.lengths(stars), MATURE_LENGTHS[kingdoms].T
    apart = np.where(arms == 0, stars >= guides + lengths, stars + star_lengths <= guides)
    stars[~apart | (star_lengths > longest + SLACK) | (stars < packed.starts[owners])] = NOWHERE
    _pin(pins, 1 - arms, stars, star_lengths)

    start, end = duplex["start"].to_numpy(), duplex["end"].to_numpy()
    precursor = packed.clip(guides, start - _PRECURSOR_MARGIN, end - _PRECURSOR_MARGIN)
    surroundings = packed.clip(
        guides,
        np.minimum(guides - _SURROUNDINGS, precursor[0]),
        np.maximum(guides + _SURROUNDINGS, precursor[1]),
    )
    guide, star, reads = (
        profile.near(guides, SLACK),
        profile.near(stars, SLACK),
        profile.total("reads", *precursor),
    )
    opposite, nearby = _range_sums(profile.opposite, *surroundings), profile.total("reads", *surroundings)
    star_seen = (stars != NOWHERE) & (np.abs(stars - expected) <= SLACK)
    stray_ends = profile.total("occupied", *surroundings) - profile.total("occupied", *precursor)
    molecules = profile.near(guides, SLACK, "molecules") + profile.near(stars, SLACK, "molecules")
    mismatches, bulges = _duplex_flaws(loops.take(sites), guides, lengths)
    measures = {
        "constant": 1.0,
        "plant": kingdoms == PLANT,
        "structure": verdicts.sites["structure"].to_numpy()[sites],
        "reads": reads,
        "guide_reads": guide,
        "length": lengths,
        "sized": (shortest <= lengths) & (lengths <= longest),
        "log_reads": np.log(np.minimum(guide, _MOST_READS)),
        "cut_chance": footing.log_chances[sites],
        "paired": footing.paired[sites],
        "mismatches": mismatches,
        "bulges": bulges,
        "libraries": profile.near(guides, 0, "libraries"),
        "molecules": molecules,
        "log_molecules": np.log(np.minimum(molecules, _MOST_MOLECULES)),
        "precision": (guide + star) / reads,
        "sharpness": profile.near(guides, 0) / profile.near(guides, _PRECURSOR_MARGIN),
        "star_seen": star_seen,
        "other_arm_seen": stars != NOWHERE,
        "too_long": profile.total("too_long", *surroundings) / nearby,
        "antisense": opposite / (opposite + nearby),
        "log_strays": np.log1p(np.minimum(stray_ends, (nearby - reads) * _DEPTH_FOR_STRAYS / guide)),
        "misplaced": profile.near(guides, SLACK, "untemplated") > _MISPLACED * guide,
        "shared": profile.near(guides, SLACK, "shared") / guide,
        "log_places": profile.near(guides, SLACK, "log_places") / guide,
        "first_u": packed.codes[guides] == U,
    }
    arm_reads = np.where(arms[:, None] == 0, np.column_stack([guide, star]), np.column_stack([star, guide]))
    return Piles(sites, guides, pins, arm_reads, pd.DataFrame(measures))
