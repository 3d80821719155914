"""The network that reads a ladder, as a kernel over plain arrays.

Each rung starts as a vector for its kind plus one for its distance from the loop. Each layer then adds a
convolution over the rung and two neighbours, ever further away. The last layer gives each rung its outputs.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.vectors import Vectors, as_vectors, broadcast, empty_vectors
from crossmir.jit import inlined, kernel
from crossmir.models.detector.ladders import MOST_RUNGS, Ladders

Floats = NDArray[np.float32]

LANES = 16
"""Widths are multiples of this, the floats in a vector. It is also the number of outputs."""
FURTHEST_NEIGHBOUR = 16

_RUNGS_AT_ONCE = 6  # their sums and one vector of weights fill the registers of AVX2


class LadderNetwork(NamedTuple):
    """The weights. Before each convolution, and the last layer, units are scaled, shifted and rectified."""

    kinds: Floats  # [rung kind, unit]
    distances: Floats  # [rung, unit]
    dilations: NDArray[np.int64]  # [layer]
    scales: Floats  # [layer or last, unit]
    shifts: Floats
    convolutions: Floats  # [layer, neighbour, unit, unit]
    output_weights: Floats  # [unit, output]
    output_biases: Floats


@inlined
def _add_products(
    sums: Vectors, stride: int, units: Floats, first: int, width: int, weights: Vectors
) -> None:
    """Add ``units[rung] @ weights`` to one vector of each of six rungs, whose units start at ``first``."""
    a, b, c, d, e, f = (
        sums[0],
        sums[stride],
        sums[2 * stride],
        sums[3 * stride],
        sums[4 * stride],
        sums[5 * stride],
    )
    step = np.uint64(width)  # unsigned, so that no index is tested for being negative
    for unit in range(width):
        weight, at = weights[unit], np.uint64(first + unit)
        a += weight * broadcast(units[at])
        b += weight * broadcast(units[at + step])
        c += weight * broadcast(units[at + np.uint64(2) * step])
        d += weight * broadcast(units[at + np.uint64(3) * step])
        e += weight * broadcast(units[at + np.uint64(4) * step])
        f += weight * broadcast(units[at + np.uint64(5) * step])
    sums[0], sums[stride], sums[2 * stride], sums[3 * stride], sums[4 * stride], sums[5 * stride] = (
        a,
        b,
        c,
        d,
        e,
        f,
    )


@inlined
def _activate(network: LadderNetwork, layer: int, state: Floats, count: int, active: Floats) -> None:
    width = state.shape[1]
    for rung in range(count):
        row = np.uint64((FURTHEST_NEIGHBOUR + rung) * width)
        for unit in range(width):
            value = state[rung, unit] * network.scales[layer, unit] + network.shifts[layer, unit]
            active[row + np.uint64(unit)] = max(value, np.float32(0))


@kernel
def _read(
    network: LadderNetwork, ladders: Ladders, weights: Floats, state: Floats, active: Floats, outputs: Floats
) -> None:
    width = state.shape[1]
    vectors = width // LANES
    for number in range(len(ladders.starts) - 1):
        start, count = ladders.starts[number], ladders.starts[number + 1] - ladders.starts[number]
        for rung in range(count):
            for unit in range(width):
                state[rung, unit] = (
                    network.kinds[ladders.rungs[start + rung], unit] + network.distances[rung, unit]
                )
        active[(FURTHEST_NEIGHBOUR + count) * width : (2 * FURTHEST_NEIGHBOUR + count) * width] = 0
        row = 0  # of `weights`, which lie in the order of their use
        for layer, dilation in enumerate(network.dilations):
            _activate(network, layer, state, count, active)
            for vector in range(vectors):
                for neighbour in range(3):
                    for rung in range(0, count, _RUNGS_AT_ONCE):
                        first = (FURTHEST_NEIGHBOUR + rung + (neighbour - 1) * dilation) * width
                        sums = as_vectors(state, rung * vectors + vector)
                        _add_products(sums, vectors, active, first, width, as_vectors(weights, row))
                    row += width
        _activate(network, len(network.dilations), state, count, active)
        for rung in range(count):
            for output in range(LANES):
                outputs[start + rung, output] = network.output_biases[output]
        for rung in range(0, count, _RUNGS_AT_ONCE):
            first = (FURTHEST_NEIGHBOUR + rung) * width
            _add_products(
                as_vectors(outputs, start + rung), 1, active, first, width, as_vectors(weights, row)
            )


def read_ladders(network: LadderNetwork, ladders: Ladders) -> Floats:
    """Return ``[rung, output]``. A ladder's outputs never depend on the other ladders."""
    layers, _, width, _ = network.convolutions.shape
    by_vector = network.convolutions.reshape(layers, 3 * width, width // LANES, LANES).swapaxes(1, 2)
    rows = np.concatenate([by_vector.reshape(-1, LANES), network.output_weights])
    weights = empty_vectors(len(rows), np.float32)
    weights[:] = rows
    room = MOST_RUNGS + _RUNGS_AT_ONCE  # the last six rungs may reach past a ladder's end
    state = empty_vectors(room * width // LANES, np.float32).reshape(room, width)
    outputs = empty_vectors(len(ladders.rungs) + _RUNGS_AT_ONCE, np.float32)
    state[:] = outputs[:] = 0
    _read(
        network,
        ladders,
        weights,
        state,
        np.zeros((room + 2 * FURTHEST_NEIGHBOUR) * width, np.float32),
        outputs,
    )
    return outputs[: len(ladders.rungs)]
