"""The energy of single loops and of whole given structures, one sequence at a time, in 0.01 kcal/mol."""

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.parameters import END, SMALL_LOOP_WORD, EnergyModel, energy_model
from crossmir.folding.structures import UNPAIRED, Partners, Starts
from crossmir.jit import helper, inlined, kernel
from crossmir.sequences.encoding import Packed

Codes = NDArray[np.uint8]

END_WORDS = (END + 1) ** 2
LOOP_WORDS = END**SMALL_LOOP_WORD


@inlined
def _base(codes: Codes, position: int) -> int:
    return int(codes[position]) if 0 <= position < len(codes) else END


@inlined
def end_word(codes: Codes, start: int, step: int) -> int:
    """Return one strand's part of an index into ``EnergyModel.ends``."""
    return _base(codes, start) * (END + 1) + _base(codes, start + step)


@inlined
def loop_word(codes: Codes, start: int, step: int) -> int:
    """Return one strand's part of an index into the small loops, where the sequence's end reads as N."""
    word = 0
    for offset in range(SMALL_LOOP_WORD):
        base = _base(codes, start + step * offset)
        word = word * END + (0 if base == END else base)
    return word


@inlined
def loop_end(model: EnergyModel, codes: Codes, five: int, three: int) -> np.record:
    """Return what the pair adds to the loop that runs forward from ``five`` and backward from ``three``."""
    return model.ends[end_word(codes, five, 1) * END_WORDS + end_word(codes, three, -1)]


@inlined
def _small_index(codes: Codes, i: int, j: int) -> int:
    return loop_word(codes, i, 1) * LOOP_WORDS + loop_word(codes, j, -1)


@inlined
def hairpin_energy(model: EnergyModel, codes: Codes, i: int, j: int) -> int:
    """Return the energy of the hairpin loop that (i, j) closes."""
    size = j - i - 1
    if size == 5 or size > 6:
        return model.sizes[size].hairpin + loop_end(model, codes, i, j).hairpin
    whole = model.small_hairpins[_small_index(codes, i, j)]
    return whole.size3 if size == 3 else whole.size4 if size == 4 else whole.size6


@inlined
def interior_energy(model: EnergyModel, codes: Codes, i: int, j: int, p: int, q: int) -> int:
    """Return the energy of the stack, bulge or interior loop between (i, j) and (p, q) inside it."""
    left, right = p - i - 1, j - q - 1
    short, long = min(left, right), max(left, right)
    if long <= 1 or (long == 2 and short > 0):
        small = model.small_loops[_small_index(codes, i, j)]
        if left == right:
            return small.stack if left == 0 else small.loop11 if left == 1 else small.loop22
        if short == 0:
            return small.bulge5 if left == 1 else small.bulge3
        return small.loop12 if left == 1 else small.loop21
    size, outer, inner = model.sizes[left + right], loop_end(model, codes, i, j), loop_end(model, codes, q, p)
    if short == 0:
        return size.bulge + outer.bulge + inner.bulge
    if short == 1:
        return size.one_by_n + outer.one_by_n + inner.one_by_n
    if short == 2 and long == 3:
        return size.two_by_three + outer.two_by_three + inner.two_by_three
    return size.generic + model.sizes[long - short].asymmetry + outer.generic + inner.generic


@inlined
def multi_closing_energy(model: EnergyModel, codes: Codes, i: int, j: int) -> int:
    """Return the energy of the multiloop that (i, j) closes, without its other branches."""
    return model.sizes[0].multi + loop_end(model, codes, i, j).multi


@helper
def _closed_loop_energy(model: EnergyModel, codes: Codes, partners: Partners, i: int) -> int:
    j = int(partners[i])
    branches = branch_energy = p = q = 0
    position = i + 1
    while position < j:
        if partners[position] != UNPAIRED:
            p, q = position, int(partners[position])
            branches += 1
            branch_energy += loop_end(model, codes, q, p).multi
            position = q
        position += 1
    if branches == 0:
        return hairpin_energy(model, codes, i, j)
    if branches == 1:
        return interior_energy(model, codes, i, j, p, q)
    return multi_closing_energy(model, codes, i, j) + branch_energy


@kernel
def _sum_loops(model: EnergyModel, all_codes: Codes, starts: Starts, all_partners: Partners) -> NDArray:
    energies = np.zeros(len(starts) - 1, np.int64)
    for index in range(len(energies)):
        codes = all_codes[starts[index] : starts[index + 1]]
        partners = all_partners[starts[index] : starts[index + 1]]
        enclosed_until = -1
        for i in range(len(codes)):
            if partners[i] > i:
                energies[index] += _closed_loop_energy(model, codes, partners, i)
                if i > enclosed_until:
                    enclosed_until = partners[i]
                    energies[index] += loop_end(model, codes, enclosed_until, i).exterior
    return energies


def structure_energies(packed: Packed, partners: Partners, celsius: float) -> NDArray[np.float64]:
    """Return the free energy in kcal/mol of each sequence in its given structure, at any temperature."""
    return _sum_loops(energy_model(celsius), packed.codes, packed.starts, partners) / 100
