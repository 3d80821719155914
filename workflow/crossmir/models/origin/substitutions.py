"""Which substitutions a query shares with each clade, by weighted parsimony on the tree of species.

At each base of the query, a *vote* says how surely an ancestor had the same base (above 0) or another.
Votes add up at a fork. Along a branch they are capped at the cost of one substitution.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel
from crossmir.models.origin.clades import Rows, Tree

SUBSTITUTION = 16
"""Its cost in votes."""


class Substitutions(NamedTuple):
    """``[query, clade]``, in bases. A clade without hits has its parent's ``distance``, and otherwise 0."""

    distance: NDArray[np.float32]
    """From the clade's ancestor, as all hits tell it."""
    shared: NDArray[np.float32]
    """Where the clade has the query's base, and the rest of the tree another."""
    lacked: NDArray[np.float32]
    """Where the rest of the tree has the query's base, and the clade another."""
    different: NDArray[np.float32]
    """Where the clade has another base, whatever the rest has."""
    disputed: NDArray[np.float32]
    """Where only some of the clade's children have the query's base."""
    least_distance: NDArray[np.float32]
    """From any ancestor or species within the clade."""


def count_substitutions(
    tree: Tree, agreement: NDArray[np.int8], starts: Rows, ends: Rows, homes: Rows, votes: Rows
) -> Substitutions:
    """Compare spans of ``agreement`` with all clades. ``[query, hit]`` gives each hit's clade and vote."""
    counts = Substitutions(
        *np.zeros((len(Substitutions._fields), len(starts), len(tree.parents)), np.float32)
    )
    inside, outside, against = np.empty((3, len(tree.parents), (ends - starts).max(initial=0)), np.int16)
    _count(tree.parents, agreement, starts, ends, homes, votes, (inside, outside, against), counts)
    return counts


@inlined
def _capped(vote: int) -> int:
    return min(max(vote, -SUBSTITUTION), SUBSTITUTION)


@kernel
def _count(
    parents: Rows,
    agreement: NDArray,
    starts: Rows,
    ends: Rows,
    homes: Rows,
    votes: Rows,
    scratch: tuple[NDArray, NDArray, NDArray],
    counts: Substitutions,
) -> None:
    inside, outside, against = scratch  # [clade, base]; the last sums the children's votes below 0
    for query in range(len(starts)):
        length, is_hit = ends[query] - starts[query], np.zeros(len(parents), np.bool_)
        for hit, home in enumerate(homes[query]):
            if votes[query, hit] > 0:
                clade = home
                while not is_hit[clade]:
                    inside[clade, :length] = against[clade, :length] = 0
                    is_hit[clade], clade = True, parents[clade]
                _add_hit(agreement[hit, starts[query] : ends[query]], votes[query, hit], inside[home])
        for clade in range(len(parents) - 1, 0, -1):
            if is_hit[clade]:
                _pass_up(inside[clade, :length], inside[parents[clade]], against[parents[clade]])
        outside[0, :length] = 0
        for clade, parent in enumerate(parents):
            if is_hit[clade]:
                if clade:
                    _pass_down(inside[parent], outside[parent], inside[clade], outside[clade, :length])
                _tally(inside[clade, :length], outside[clade], against[clade], counts, query, clade)
            else:
                counts.distance[query, clade] = counts.distance[query, parent]
            counts.least_distance[query, clade] = counts.distance[query, clade]
        least = counts.least_distance[query]
        for clade in range(len(parents) - 1, 0, -1):
            least[parents[clade]] = min(least[parents[clade]], least[clade])


@inlined
def _add_hit(agreement: NDArray, vote: int, inside: NDArray) -> None:
    for base in range(len(agreement)):
        inside[base] += vote * agreement[base]


@inlined
def _pass_up(inside: NDArray, parents_inside: NDArray, parents_against: NDArray) -> None:
    for base in range(len(inside)):
        parents_inside[base] += _capped(inside[base])
        parents_against[base] += max(-_capped(inside[base]), 0)


@inlined
def _pass_down(parents_inside: NDArray, parents_outside: NDArray, inside: NDArray, outside: NDArray) -> None:
    for base in range(len(outside)):
        outside[base] = _capped(parents_outside[base] + parents_inside[base] - _capped(inside[base]))


@inlined
def _tally(
    inside: NDArray, outside: NDArray, against: NDArray, counts: Substitutions, query: int, clade: int
) -> None:
    distance = shared = lacked = different = disputed = 0
    for base in range(len(inside)):
        own, rest = _capped(inside[base]), outside[base]
        # An open vote costs a quarter of a substitution, since a hit may just be cut shorter.
        distance += min(max(SUBSTITUTION // 2 - inside[base] - rest, 0), 2 * SUBSTITUTION)
        shared += max(own, 0) * max(-rest, 0)
        lacked += max(-own, 0) * max(rest, 0)
        different += max(-own, 0)
        disputed += max(_capped(min(against[base], inside[base] + against[base])), 0)
    counts.distance[query, clade] = distance / (2 * SUBSTITUTION)
    counts.shared[query, clade] = shared / SUBSTITUTION**2
    counts.lacked[query, clade] = lacked / SUBSTITUTION**2
    counts.different[query, clade] = different / SUBSTITUTION
    counts.disputed[query, clade] = disputed / SUBSTITUTION
