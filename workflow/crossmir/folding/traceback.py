"""From one lane of the energy tables to its structure. Ties are broken in ViennaRNA's order."""

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import Tables, by_end, by_start
from crossmir.folding.loops import Codes, hairpin_energy, interior_energy, loop_end, multi_closing_energy
from crossmir.folding.parameters import FORBIDDEN, MAX_LOOP, EnergyModel
from crossmir.folding.recurrences import MIN_SPAN
from crossmir.folding.structures import Partners
from crossmir.folding.vectors import lane_of
from crossmir.jit import inlined

LOWEST_SAFE_ENERGY = -28_000
"""``FORBIDDEN`` plus an energy above this still exceeds the energy of any pair that can form."""

_NO_LOOP_BELOW = -400  # the best stack has -340; this spares most candidates the look-up


@inlined
def _paired(t: Tables, lane: int, i: int, j: int) -> int:
    return lane_of(t.paired, by_end(t, i + 1, j + 1), lane)


@inlined
def _branches(t: Tables, lane: int, i: int, j: int) -> int:
    return lane_of(t.branches, by_start(t, i + 1, j + 1), lane) if j - i >= MIN_SPAN else FORBIDDEN


@inlined
def _inner_pair(model: EnergyModel, codes: Codes, t: Tables, lane: int, i: int, j: int) -> tuple[int, int]:
    """Return the pair that (i, j) reaches across an interior loop, or (i, j) if it closes a multiloop."""
    energy = _paired(t, lane, i, j)
    for p in range(i + 1, min(j - MIN_SPAN, i + MAX_LOOP + 2)):
        for q in range(j - 1, max(p + MIN_SPAN, j - 1 - (MAX_LOOP - (p - i - 1))) - 1, -1):
            loop = energy - _paired(t, lane, p, q)
            if loop > _NO_LOOP_BELOW and loop == interior_energy(model, codes, i, j, p, q):
                return p, q
    return i, j


@inlined
def _split(t: Tables, lane: int, i: int, j: int, energy: int) -> int:
    """Return where to cut i..j into two runs of branches with this energy."""
    cut = i + MIN_SPAN
    while cut < j and _branches(t, lane, i, cut) + _branches(t, lane, cut + 1, j) != energy:
        cut += 1
    return cut


@inlined
def _first_branch(
    model: EnergyModel, codes: Codes, t: Tables, lane: int, i: int, j: int
) -> tuple[int, int, bool]:
    """Narrow a run of branches to its first piece: a pair (True), or a shorter run (False)."""
    energy = _branches(t, lane, i, j)
    while _branches(t, lane, i, j - 1) == energy:
        j -= 1
    while _branches(t, lane, i + 1, j) == energy:
        i += 1
    return i, j, _paired(t, lane, i, j) + loop_end(model, codes, j, i).multi == energy


@inlined
def trace_stem(
    model: EnergyModel, codes: Codes, t: Tables, lane: int, i: int, j: int, partners: Partners
) -> None:
    """Write the best unbranched structure that (i, j) closes, or as much as its energies let 16 bits hold."""
    while partners[i] != j:
        partners[i], partners[j] = j, i
        if _paired(t, lane, i, j) != hairpin_energy(model, codes, i, j):
            i, j = _inner_pair(model, codes, t, lane, i, j)


@inlined
def _trace_pair(
    model: EnergyModel,
    codes: Codes,
    t: Tables,
    lane: int,
    i: int,
    j: int,
    partners: Partners,
    pending: NDArray,
) -> None:
    """Write the best structure that (i, j) closes. Positions count from 0; ``pending`` is scratch space."""
    waiting, is_pair = 0, True
    while True:
        if is_pair:
            partners[i], partners[j] = j, i
            energy = _paired(t, lane, i, j)
            if energy == hairpin_energy(model, codes, i, j):
                if waiting == 0:
                    return
                waiting -= 2
                i, j, is_pair = _first_branch(model, codes, t, lane, pending[waiting], pending[waiting + 1])
                continue
            p, q = _inner_pair(model, codes, t, lane, i, j)
            if p != i:
                i, j = p, q
                continue
            i, j, energy = i + 1, j - 1, energy - multi_closing_energy(model, codes, i, j)
        else:
            energy = _branches(t, lane, i, j)
        cut = _split(t, lane, i, j, energy)
        pending[waiting], pending[waiting + 1] = cut + 1, j
        waiting += 2
        i, j, is_pair = _first_branch(model, codes, t, lane, i, cut)


@inlined
def trace_back(
    model: EnergyModel, codes: Codes, t: Tables, lane: int, partners: Partners, pending: NDArray[np.int64]
) -> None:
    """Write the structure of minimum energy, one exterior stem at a time from the 3' end."""
    j = len(codes) - 1
    while j >= MIN_SPAN:
        energy = lane_of(t.prefix, j + 1, lane)
        if energy == lane_of(t.prefix, j, lane):
            j -= 1
            continue
        for i in range(j - MIN_SPAN, -1, -1):
            stem = _paired(t, lane, i, j) + loop_end(model, codes, j, i).exterior
            if lane_of(t.prefix, i, lane) + stem == energy:
                break
        _trace_pair(model, codes, t, lane, i, j, partners, pending)
        j = i - 1
