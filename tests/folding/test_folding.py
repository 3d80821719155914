import os
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import RNA

from crossmir.errors import DataError
from crossmir.folding.batch import LONGEST_IN_LANES
from crossmir.folding.ensemble import fold_ensembles
from crossmir.folding.loops import structure_energies
from crossmir.folding.mfe import fold, minimum_energies
from crossmir.folding.parameters import MAX_LENGTH
from crossmir.folding.structures import dot_brackets
from crossmir.paths import project_file
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import read_fasta
from vienna import agreement


def random_sequences(count, shortest, longest, letters="ACGU"):
    rng = random.Random(f"{count} {shortest} {longest} {letters}")
    return ["".join(rng.choices(letters, k=rng.randint(shortest, longest))) for _ in range(count)]


def hairpins():
    return [record.sequence for record in read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))]


def special_hairpin_loops():
    parameters = RNA.param()
    loops = f"{parameters.Triloops} {parameters.Tetraloops} {parameters.Hexaloops}".split()
    return [f"GGC{loop}GCC" for loop in loops]


def loops_of_every_shape():
    return [f"GCGGCGCGGC{'A' * left}GGCCGCCGGAAACGGCGGCC{'A' * right}GCCGCGCCGC" for left, right in SHAPES]


SHAPES = [(left, right) for left in range(5) for right in (*range(6), 25, 26, 27, 28, 29, 30, 31)]
SHAPES += [(right, left) for left, right in SHAPES] + [(15, 15), (15, 16)]

IN_LANES = {
    "equal lengths": lambda: random_sequences(70, 80, 80),
    "several batches that end with a strip of rows": lambda: random_sequences(64, 160, 160),
    "mixed lengths": lambda: random_sequences(100, 11, 140),
    "tiny": lambda: random_sequences(300, 1, 10) + random_sequences(100, 5, 10, "GC"),
    "ambiguous bases": lambda: [*random_sequences(150, 20, 80, "ACGUGCN"), "N" * 40],
    "many ties": lambda: random_sequences(40, 30, 110, "AU") + random_sequences(40, 30, 110, "GU"),
    "homopolymers": lambda: [base * length for base in "ACGU" for length in (1, 5, 90)],
    "perfect stems": lambda: ["G" * pairs + "AAAA" + "C" * pairs for pairs in (3, 20, 60)] + ["GC" * 40],
    "special hairpin loops": special_hairpin_loops,
    "loops of every shape": loops_of_every_shape,
    "real hairpins": lambda: [hairpin for hairpin in hairpins()[::250] if len(hairpin) < 300],
}
BEYOND_LANES = {
    "energy beyond 16 bits": lambda: ["G" * pairs + "AAAA" + "C" * pairs for pairs in range(80, 112, 3)],
    "weights beyond float32": lambda: ["G" * 35 + "AAAA" + "C" * 35 + "A" * tail for tail in (76, 200)],
    "too long": lambda: random_sequences(1, LONGEST_IN_LANES + 1, LONGEST_IN_LANES + 1, "AAAACCCGU"),
}


def assert_agrees(sequences):
    table = pd.DataFrame(agreement(sequences))
    assert table.same_energy.all()
    assert table.same_structure.all()
    assert table.ensemble_error.max() < 1e-3
    assert table.probability_error.max() < 1e-4
    assert table.entropy_error.max() < 2e-3
    assert table.diversity_error.max() < 2e-3


@pytest.mark.parametrize("case", IN_LANES)
def test_lanes_agree_with_viennarna(case, monkeypatch):
    for module in ("mfe", "ensemble"):  # a second try must not hide a fault
        monkeypatch.delattr(f"crossmir.folding.{module}.allocate_alone")
    assert_agrees(IN_LANES[case]())


@pytest.mark.parametrize("case", BEYOND_LANES)
def test_sequences_beyond_the_lanes_range_agree_with_viennarna(case):
    assert_agrees(BEYOND_LANES[case]())


@pytest.mark.parametrize("case", IN_LANES)
def test_sequences_folded_alone_agree_with_viennarna(case, monkeypatch):
    for module in ("mfe", "ensemble"):
        monkeypatch.setattr(f"crossmir.folding.{module}.lane_order", lambda *_: np.empty(0, np.int64))
    assert_agrees(IN_LANES[case]()[::3])


def test_weights_beyond_float64_leave_the_ensemble_undefined():
    packed = pack(["G" * 300 + "AAAA" + "C" * 300 + "A" * 700])
    assert np.isnan(fold_ensembles(packed, minimum_energies(packed))).all()


def test_a_sequence_past_the_limit_is_refused():
    with pytest.raises(DataError, match="the limit is 32,768"):
        fold(pack(["A" * (MAX_LENGTH + 1)]))


@pytest.mark.parametrize("setting", ["RNA.params_load_RNA_Andronescu2007()", "RNA.cvar.temperature = 20"])
def test_the_user_s_own_viennarna_settings_and_ours_leave_each_other_alone(setting):
    program = f"""if True:
        import sys, RNA
        {setting}
        from crossmir.folding.ensemble import fold_ensembles
        from crossmir.folding.mfe import minimum_energies
        from crossmir.sequences.encoding import pack
        packed = pack(sys.argv[1:])
        mfe = minimum_energies(packed)
        print(*mfe, *fold_ensembles(packed, mfe).energies, RNA.fold(sys.argv[1])[1])
    """
    sequences = ["GGCGCGGCAG" + "A" * 60 + "CUGCCGCGCC", "G" * 120 + "AAAA" + "C" * 120]  # in lanes, and not
    output = subprocess.run([sys.executable, "-c", program, *sequences], capture_output=True, check=True)
    *ours, users = map(float, output.stdout.split())
    mfe = [RNA.fold(sequence)[1] for sequence in sequences]
    ensembles = fold_ensembles(pack(sequences), np.array(mfe)).energies
    assert ours == pytest.approx([*mfe, *ensembles], abs=1e-4)
    assert abs(users - mfe[0]) > 0.5


@pytest.mark.parametrize("limit", [LONGEST_IN_LANES, MAX_LENGTH])
def test_longest_real_hairpin(limit):
    sequence = max((hairpin for hairpin in hairpins() if len(hairpin) <= limit), key=len)
    packed = pack([sequence])
    folds = fold(packed)
    compound = RNA.fold_compound(sequence, RNA.md(compute_bpp=0))
    structure, energy = compound.mfe()
    assert (dot_brackets(folds.partners, packed.starts), folds.energies) == ([structure], [round(energy, 2)])
    compound.exp_params_rescale(energy)
    assert fold_ensembles(packed, folds.energies).energies == pytest.approx([compound.pf()[1]], abs=1e-3)


def test_lanes_agree_with_viennarna_on_a_generic_processor():
    command = [sys.executable, "-m", "pytest", "-q", f"{__file__}::test_lanes_agree_with_viennarna"]
    result = subprocess.run(command, env=os.environ | {"NUMBA_CPU_NAME": "generic"}, capture_output=True)
    assert result.returncode == 0, result.stdout.decode()


def test_results_do_not_depend_on_batch_neighbours():
    def results(sequences):
        packed = pack(sequences)
        mfe = minimum_energies(packed)
        return np.column_stack([mfe, *fold_ensembles(packed, mfe)])

    sequences = random_sequences(40, 1, 150)
    assert np.array_equal(results(sequences), np.vstack([results([sequence]) for sequence in sequences]))


@pytest.mark.parametrize("sequences", [[], [""], ["", "A", ""]])
def test_empty_sequences_have_no_energy(sequences):
    packed = pack(sequences)
    energies = fold(packed).energies
    assert energies.tolist() == [0] * len(sequences)
    assert fold_ensembles(packed, energies).energies.tolist() == [0] * len(sequences)


@pytest.mark.parametrize("celsius", [37.0, 87.0])
def test_structure_energies_agree_with_viennarna(celsius):
    sequences = random_sequences(40, 10, 200, "ACGUACGUN") + special_hairpin_loops() + loops_of_every_shape()
    packed = pack(sequences)
    partners = fold(packed).partners
    details = RNA.md(temperature=celsius)
    expected = [
        RNA.fold_compound(sequence, details).eval_structure(structure)
        for sequence, structure in zip(sequences, dot_brackets(partners, packed.starts), strict=True)
    ]
    assert structure_energies(packed, partners, celsius) == pytest.approx(expected, abs=1e-4)
