"""ViennaRNA's energy parameters, rearranged so that a loop is looked up by its bases.

A loop is read from one of its pairs, along both strands: forward from the base ``five`` and backward from its
partner ``three``. The pair (i, j) reads the loop inside it from five = i, and the loop around it from
five = j, so one table serves both views. Energies are in 0.01 kcal/mol.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import RNA
from numpy.typing import NDArray

from crossmir.sequences.encoding import ALPHABET

CELSIUS = 37.0
RT = RNA.GASCONST / 1000 * (CELSIUS + RNA.K0)
"""The thermal energy in kcal/mol."""

MIN_HAIRPIN = 3
MAX_LOOP = 30
MAX_LENGTH = 2**15
END = len(ALPHABET)
"""The code of a position outside the sequence. An exterior stem treats it unlike N."""

FORBIDDEN = np.iinfo(np.int16).max
WIDE_FORBIDDEN = 2**26
"""In 32 bits, where the few that a loop can add up do not overflow."""

_LOOP_GROWTH = (
    107.856  # ViennaRNA's lxc, the factor on the logarithm of a long loop's size; the file lacks it
)

PAIRS = ("CG", "GC", "GU", "UG", "AU", "UA")
SMALL_LOOP_WORD = 4
SMALL_LOOPS = {
    "stack": (0, 0),
    "bulge5": (1, 0),
    "bulge3": (0, 1),
    "loop11": (1, 1),
    "loop12": (1, 2),
    "loop21": (2, 1),
    "loop22": (2, 2),
}
"""The loops that are tabulated whole, with their unpaired bases after five and before three."""

Table = NDArray[np.float64]


class EnergyModel(NamedTuple):
    """Tables of records, with energies for minimising or Boltzmann weights for summing."""

    ends: NDArray
    """By two bases of each strand: what a pair adds to each kind of loop that it ends."""
    small_loops: NDArray
    """By four bases of each strand: each of ``SMALL_LOOPS``."""
    small_hairpins: NDArray
    """By four bases of each strand: the whole hairpin loops of 3, 4 and 6 bases, which have special cases."""
    sizes: NDArray
    """By a number of unpaired bases: what it adds to each kind of loop."""


@cache
def _sections() -> dict[str, list[str]]:
    # The published file, not the parameters in force, which any code in the process may have replaced.
    text = re.sub(r"/\*.*?\*/", "", RNA.parameter_set_rna_turner2004, flags=re.DOTALL)
    text = text.replace("INF", "inf").replace("DEF", "-50")
    return {name: body.split() for name, body in re.findall(r"^# (\w+)\n([^#]*)", text, re.MULTILINE)}


def _with_ambiguous_base(loop22: Table) -> Table:
    """Give N the least favourable base's value; the parameter file leaves it out of this one table."""
    for axis in range(2, 6):
        loop22 = np.concatenate([loop22.max(axis, keepdims=True), loop22], axis)
    return loop22


def _strands() -> tuple[tuple[NDArray, ...], tuple[NDArray, ...]]:
    """Return an axis of bases for each position forward from five, and for each backward from three."""
    bases = np.indices((END,) * 2 * SMALL_LOOP_WORD, sparse=True)
    return bases[:SMALL_LOOP_WORD], bases[SMALL_LOOP_WORD:]


class _Parameters:
    """The parameter file at one temperature, and the tables that follow from it."""

    def __init__(self, celsius: float) -> None:
        self.warming = (celsius + RNA.K0) / (CELSIUS + RNA.K0)
        self.kind = np.zeros((END + 1, END + 1), int)
        self.barrier = np.full((END + 1, END + 1), np.inf)
        for kind, pair in enumerate(PAIRS):
            bases = tuple(map(ALPHABET.index, pair))
            self.kind[bases], self.barrier[bases] = kind, 0

    def rescaled(self, energy: Table, enthalpy: Table) -> Table:
        with np.errstate(invalid="ignore"):
            return np.where(np.isinf(energy), np.inf, np.trunc(enthalpy - (enthalpy - energy) * self.warming))

    def table(self, name: str, *shape: int, complete: Callable[[Table], Table] = np.asarray) -> Table:
        sections = (_sections()[name], _sections()[f"{name}_enthalpies"])
        return self.rescaled(*(complete(np.array(words, float).reshape(shape)) for words in sections))

    def scalar(self, section: str, position: int) -> float:
        return float(self.rescaled(*np.array(_sections()[section][position : position + 2], float)))

    def terminal(self, five: NDArray, three: NDArray) -> Table:
        return np.where(self.kind[five, three] >= PAIRS.index("GU"), self.scalar("Misc", 2), 0)

    def ends(self, dangle_rule: Callable[[Table], Table]) -> dict[str, Table]:
        five, after, three, before = np.indices((END + 1,) * 4, sparse=True)
        terminal = self.terminal(five, three)

        def mismatches(name: str) -> Table:
            return np.pad(self.table(f"mismatch_{name}", 7, 5, 5), [(0, 0), (0, 1), (0, 1)])

        exterior = mismatches("exterior")
        exterior[:, :END, END] = self.table("dangle5", 7, 5)
        exterior[:, END, :END] = self.table("dangle3", 7, 5)
        exterior = dangle_rule(exterior)
        exterior[:, END, END] = 0
        as_closing = self.kind[five, three], after, before
        as_branch = self.kind[three, five], before, after
        energies = {
            "hairpin": mismatches("hairpin")[as_closing],
            "bulge": terminal,
            "one_by_n": mismatches("internal_1n")[as_closing],
            "two_by_three": mismatches("internal_23")[as_closing],
            "generic": mismatches("internal")[as_closing],
            "multi": dangle_rule(mismatches("multi"))[as_branch] + terminal + self.scalar("ML_params", 4),
            "exterior": exterior[as_branch] + terminal,
        }
        return {name: energy + self.barrier[five, three] for name, energy in energies.items()}

    def small_loops(self) -> dict[str, Table]:
        forward, backward = _strands()
        (_, a1, a2, _), (_, b1, b2, _) = forward, backward
        far_pairs = {name: (backward[b + 1], forward[a + 1]) for name, (a, b) in SMALL_LOOPS.items()}
        near = self.kind[forward[0], backward[0]]
        far = {name: self.kind[pair] for name, pair in far_pairs.items()}
        stack, bulge = self.table("stack", 7, 7), self.table("bulge", 31)[1]
        loop12 = self.table("int21", 7, 7, 5, 5, 5)
        loop22 = self.table("int22", 6, 6, 4, 4, 4, 4, complete=_with_ambiguous_base)
        energies = {
            "stack": stack[near, far["stack"]],
            "bulge5": stack[near, far["bulge5"]] + bulge,
            "bulge3": stack[near, far["bulge3"]] + bulge,
            "loop11": self.table("int11", 7, 7, 5, 5)[near, far["loop11"], a1, b1],
            "loop12": loop12[near, far["loop12"], a1, b2, b1],
            "loop21": loop12[far["loop21"], near, b1, a1, a2],
            "loop22": loop22[near, far["loop22"], a1, a2, b2, b1],
        }
        barrier = self.barrier[forward[0], backward[0]]
        return {name: energy + (barrier + self.barrier[far_pairs[name]]) for name, energy in energies.items()}

    def small_hairpins(self) -> dict[str, Table]:
        forward, backward = _strands()
        five, three = forward[0], backward[0]
        mismatch = self.table("mismatch_hairpin", 7, 5, 5)[self.kind[five, three], forward[1], backward[1]]
        energies = {}
        for size, section in {3: "Triloops", 4: "Tetraloops", 6: "Hexaloops"}.items():
            usual = self.table("hairpin", 31)[size] + (self.terminal(five, three) if size == 3 else mismatch)
            strands = (*forward[: (size + 3) // 2], *reversed(backward[: size // 2 + 1]))
            by_loop = np.full((END,) * len(strands), np.nan)
            for loop, *values in np.reshape(_sections()[section], (-1, 3)):
                by_loop[tuple(map(ALPHABET.index, loop))] = self.rescaled(*np.array(values, float))
            special = by_loop[strands]
            energies[f"size{size}"] = np.where(np.isnan(special), usual + self.barrier[five, three], special)
        return energies

    def sizes(self, rounding: Callable[[Table], Table]) -> dict[str, Table]:
        size = np.arange(MAX_LENGTH)
        capped = np.minimum(size, MAX_LOOP)
        growth = _LOOP_GROWTH * self.warming * np.log(np.maximum(size, MAX_LOOP) / MAX_LOOP)
        asymmetry = np.minimum(float(_sections()["NINIO"][2]), self.scalar("NINIO", 0) * size)
        interior = self.table("internal", 31)[capped] + rounding(growth)
        return {
            "hairpin": self.table("hairpin", 31)[capped] + rounding(growth),
            "bulge": np.where(size >= 2, self.table("bulge", 31)[capped] + rounding(growth), np.inf),
            "one_by_n": np.where(size >= 4, interior + asymmetry[size - 2], np.inf),
            "two_by_three": np.where(size == 5, interior + asymmetry[1], np.inf),
            "generic": np.where(size >= 6, interior, np.inf),
            "multi": np.full(MAX_LENGTH, self.scalar("ML_params", 2)),  # its unpaired bases are free
            "asymmetry": asymmetry,
        }


def _records(fields: dict[str, Table], convert: Callable[[Table], NDArray]) -> NDArray:
    """Interleave tables into flat records, padded to whole 16-byte blocks so that SIMD can load them."""
    columns = {name: convert(table) for name, table in fields.items()}
    element = next(iter(columns.values())).dtype
    itemsize = -(-len(columns) * element.itemsize // 16) * 16
    layout = np.dtype({"names": list(columns), "formats": [element] * len(columns), "itemsize": itemsize})
    records = np.zeros(np.broadcast_shapes(*(column.shape for column in columns.values())), layout)
    for name, column in columns.items():
        records[name] = column
    return records.ravel()


def _model(
    celsius: float,
    dangle_rule: Callable[[Table], Table],
    rounding: Callable[[Table], Table],
    convert: Callable[[Table], NDArray],
) -> EnergyModel:
    source = _Parameters(celsius)
    tables = source.ends(dangle_rule), source.small_loops(), source.small_hairpins(), source.sizes(rounding)
    return EnergyModel(*(_records(fields, convert) for fields in tables))


@cache
def energy_model(celsius: float = CELSIUS, element: type[np.integer] = np.int16) -> EnergyModel:
    """Return integer energies as ViennaRNA's MFE uses them, with ``FORBIDDEN`` for what cannot form."""
    forbidden = FORBIDDEN if element is np.int16 else WIDE_FORBIDDEN
    return _model(
        celsius,
        dangle_rule=lambda energy: np.minimum(energy, 0),
        rounding=np.trunc,
        convert=lambda energy: np.minimum(energy, forbidden).astype(element),
    )


def _smoothed(energy: Table) -> Table:
    """ViennaRNA's ``pf_smooth``: ``min(energy, 0)`` with the corner rounded by a squared sine."""
    gain = -energy / 10
    corner = 3.8490018 * (np.sin(gain - 0.34242663) + 1) ** 2
    return np.select([gain < -1.2283697, gain > 0.8660254], [0, energy], -corner)


@cache
def weight_model(element: type[np.floating] = np.float32) -> EnergyModel:
    """Return Boltzmann weights as ViennaRNA's partition function uses them, with 0 for what cannot form."""
    return _model(
        CELSIUS,
        dangle_rule=_smoothed,
        rounding=np.asarray,
        convert=lambda energy: np.exp(-energy / (100 * RT)).astype(element),
    )
