import random

import numpy as np
import pytest
import RNA

from crossmir.folding.stem_loops import HANDICAPS, SAME_SITE, find_stem_loops
from crossmir.folding.structures import dot_brackets
from crossmir.sequences.encoding import encode, pack
from crossmir.sequences.strands import reverse_complement

BOUNDS = 14, 25, 45
NO_MULTILOOPS = 10_000


def closed_energy(sequence):
    """ViennaRNA's best energy with the two ends paired and no multiloop."""
    compound = RNA.fold_compound(sequence)
    compound.sc_add_f(lambda i, j, k, m, kind, _: NO_MULTILOOPS * (kind == RNA.DECOMP_PAIR_ML))
    compound.hc_add_bp(1, len(sequence), RNA.CONSTRAINT_CONTEXT_ALL_LOOPS | RNA.CONSTRAINT_CONTEXT_ENFORCE)
    structure, energy = compound.mfe()
    return round(100 * energy) - compound.eval_loop_pt(0, RNA.ptable(structure))


def listed(sequences, bounds=BOUNDS, **options):
    """Each stem-loop's start, end, margin and structure."""
    found = find_stem_loops(pack(sequences), bounds, **options)
    return [
        (
            start,
            end,
            margin,
            *dot_brackets(found.partners[offset:][: end - start], np.array([0, end - start])),
        )
        for start, end, margin, offset in zip(*(values.tolist() for values in found[:4]), strict=True)
    ]


def margin_of(window):
    return -(closed_energy(window) + np.take(HANDICAPS, encode(window)).sum()) / 100


def test_energies_and_structures_agree_with_viennarna():
    sequence = "".join(random.Random(1).choices("ACGU", k=400))
    found = listed([sequence], least_margin=-3)
    assert len(found) > 10
    for start, end, margin, structure in found:
        window = sequence[start:end]
        assert margin == pytest.approx(margin_of(window))
        compound = RNA.fold_compound(window)
        exterior = compound.eval_loop_pt(0, RNA.ptable(structure))
        assert round(100 * compound.eval_structure(structure)) - exterior == closed_energy(window)


def test_no_stem_loop_of_the_same_site_is_better():
    sequence = "".join(random.Random(3).choices("ACGU", k=120))
    start, end, margin, _ = max(listed([sequence], (14, 22), least_margin=-8), key=lambda found: found[2])
    rivals = [
        sequence[first : first + length]
        for length in range(15, 23)
        for first in range(len(sequence) - length + 1)
        if abs(first + length // 2 - (start + end) // 2) <= SAME_SITE
    ]
    closed = [window for window in rivals if window[0] + window[-1] in "AU UA GC CG GU UG"]
    assert margin == pytest.approx(max(map(margin_of, closed)))


def test_results_do_not_depend_on_stretches_or_neighbours():
    rng = random.Random(2)
    sequences = ["".join(rng.choices("ACGUACGUACGUN", k=length)) for length in (30_000, 0, 3, 700, 45)]
    together, offsets = listed(sequences), pack(sequences).starts.tolist()
    apart = [
        (s + at, e + at, *rest)
        for one, at in zip(sequences, offsets, strict=False)
        for s, e, *rest in listed([one])
    ]
    shifted = [(s + 1000, e + 1000, *rest) for s, e, *rest in listed([sequences[0][1000:3000]])]
    assert together == apart
    inner = [[found for found in each if 1100 < found[0] < 2850] for each in (together, shifted)]
    assert inner[0] == inner[1] != []


def test_a_stem_stands_for_its_core_unless_they_are_kept_apart():
    hairpin = "GCAUCGGAUCCGUAGCUGAC" + "GAAA" + reverse_complement("GCAUCGGAUCCGUAGCUGAC")
    assert [end - start for start, end, *_ in listed([hairpin], least_margin=5)] == [44]
    assert [end - start for start, end, *_ in listed([hairpin], least_margin=5, apart=25)] == [44, 24]


def test_a_stem_too_stable_for_16_bits_is_still_found():
    arm = "".join(random.Random(4).choices("GC", k=148))
    assert (
        max(margin for _, _, margin, _ in listed([arm + "GAAA" + reverse_complement(arm)], (36, 300))) > 150
    )
