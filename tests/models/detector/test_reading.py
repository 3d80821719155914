import numpy as np
import pandas as pd
import pytest
import RNA

from crossmir.models.detector.ladder_network import read_ladders
from crossmir.models.detector.ladders import GAP, NOWHERE, Ladders, rung_parts, unroll
from crossmir.models.detector.measures import MEASURES, measure
from crossmir.models.detector.model import load_detector
from crossmir.models.detector.reading import (
    ANIMAL,
    PLANT,
    Reading,
    find_candidates,
    find_footing,
    network_scores,
    place_cuts,
)
from crossmir.sequences.encoding import pack
from crossmir.sequences.strands import reverse_complement
from samples import hairpins_of, random_bases

ARM = "GCAUCGGAUCCGUAGCUGACUUGCAGGCUC"
HAIRPIN = "AAAA" + ARM + "AACAAACA" + reverse_complement(ARM) + "AAAA"
ONE = np.zeros(1, np.int64)


def reading_of(sequence):
    """The most stable stem-loop, with outputs that prefer no rung."""
    packed = pack([sequence])
    found = find_candidates(packed, ANIMAL)
    found = found.take([found.margins.argmax()])
    ladders = unroll(packed, found)
    return Reading(packed, found, ladders, np.zeros((len(ladders.rungs), 16), np.float32))


def test_a_ladder_holds_each_base_once_and_pairs_as_its_structure_does():
    packed = pack([record.sequence for record in hairpins_of("ath")[:30]] + [random_bases(2000)])
    found = find_candidates(packed, PLANT)
    ladders = unroll(packed, found)
    for number, (start, end, _, offset) in enumerate(zip(*found[:4], strict=True)):
        own = slice(*ladders.starts[number : number + 2])
        five, three, paired = rung_parts.py_func(ladders.rungs[own])
        places = ladders.places[own]
        for symbols, side, step in (five, places[:, 0], -1), (three, places[:, 1], 1):
            held = side[side != NOWHERE]
            assert set(np.diff(held)) == {step}
            assert symbols[side != NOWHERE].tolist() == packed.codes[held].tolist()
            assert set(packed.owners(held)) == {packed.owners(start)}
        assert not ((five == GAP) & (three == GAP)).any()
        partners = found.partners[offset:][: end - start]
        assert (partners[places[paired == 1, 0] - start] + start).tolist() == places[paired == 1, 1].tolist()


def plain_network(network, rungs):
    state = (network.kinds[rungs] + network.distances[: len(rungs)]).astype(float)
    for layer, step in enumerate(network.dilations):
        active = np.pad(
            np.maximum(state * network.scales[layer] + network.shifts[layer], 0), ((step, step), (0, 0))
        )
        state += sum(active[k * step :][: len(rungs)] @ network.convolutions[layer, k] for k in range(3))
    return (
        np.maximum(state * network.scales[-1] + network.shifts[-1], 0) @ network.output_weights
        + network.output_biases
    )


def test_the_kernel_is_the_plain_network_whatever_ladders_come_before():
    random, counts = np.random.default_rng(1), [180, 1, 72, 5, 61]
    rungs, starts = random.integers(0, 70, sum(counts), np.uint8), np.cumsum([0, *counts])
    network = load_detector().structure.network
    outputs = read_ladders(network, Ladders(rungs, starts, np.zeros((1, 2), np.int32)))
    plain = np.concatenate([plain_network(network, own) for own in np.split(rungs, starts[1:-1])])
    assert outputs == pytest.approx(plain, abs=2e-3)


def test_one_pinned_mature_gives_the_other_with_overhangs_of_two():
    reading = reading_of(HAIRPIN)
    cuts = place_cuts(reading, ONE, ONE, np.array([[8, 29, NOWHERE, NOWHERE]]))
    last = len(HAIRPIN) - 1
    assert cuts.tolist() == [[8, 29, last - 29 + 2, last - 8 + 2]]


def test_cuts_score_and_footing_follow_the_outputs():
    reading = reading_of(HAIRPIN)
    rung = np.flatnonzero(reading.ladders.places[:, 0] == 6)[0]
    reading.outputs[rung, 0] = 20
    assert place_cuts(reading, ONE, ONE)[0, 0] == 6
    assert [value.item() for value in network_scores(reading, ONE, ONE)] == pytest.approx(
        [16, rung], abs=1e-4
    )
    footing = find_footing(reading, np.zeros(4, np.int64), np.zeros(4, np.int64), np.array([7, 12, 44, 500]))
    assert footing.arms.tolist() == [0, 0, 1, NOWHERE]
    assert footing.log_chances[:3] == pytest.approx([0, -8, np.log(3 / len(reading.outputs))], abs=1e-4)
    assert footing.paired[:3] == pytest.approx([1, 1, 1])


def test_measures_of_a_perfect_duplex():
    reading = reading_of(HAIRPIN)
    rung = np.flatnonzero(reading.ladders.places[:, 0] == 6)
    measures = pd.Series(measure(reading, ONE, ONE, rung)[0], MEASURES)
    helix, pairs = RNA.fold_compound(HAIRPIN), RNA.ptable("." * 4 + "(" * 30 + "." * 8 + ")" * 30 + "." * 4)
    assert measures["duplex.energy"] == pytest.approx(
        sum(helix.eval_loop_pt(k, pairs) for k in range(7, 29)) / 100
    )
    assert measures[
        ["duplex.pairs", "duplex.interruptions", "lower_stem.pairs", "watson_crick"]
    ].tolist() == [22, 0, 2, 1]
    assert measures["duplex.G_5p"] == ARM[2:24].count("G")
    assert measures["length"] == len(HAIRPIN) - 12
