import random

import numpy as np
import RNA

from crossmir.folding.local import best_stem_loops
from crossmir.sequences.encoding import encode, pack

BOUNDS, HANDICAPS = (14, 25, 45), np.array([100, 5, 45, 45, 5])
NO_MULTILOOPS = 10_000


def closed_energy(sequence):
    """ViennaRNA's best energy with the two ends paired and no multiloop."""
    compound = RNA.fold_compound(sequence)
    compound.sc_add_f(lambda i, j, k, m, kind, _: NO_MULTILOOPS * (kind == RNA.DECOMP_PAIR_ML))
    compound.hc_add_bp(1, len(sequence), RNA.CONSTRAINT_CONTEXT_ALL_LOOPS | RNA.CONSTRAINT_CONTEXT_ENFORCE)
    structure, energy = compound.mfe()
    return round(100 * energy) - compound.eval_loop_pt(0, RNA.ptable(structure))


def test_scores_agree_with_viennarna():
    sequence = "".join(random.Random(1).choices("ACGU", k=160))
    best = best_stem_loops(pack([sequence]), BOUNDS, HANDICAPS)
    for kind, end in [(kind, end) for kind in (0, 1) for end in (40, 46, 91, 92, 137, 160)]:
        windows = [sequence[end - n : end] for n in range(BOUNDS[kind] + 1, min(end, BOUNDS[kind + 1]) + 1)]
        closed = [window for window in windows if window[0] + window[-1] in "AU UA GC CG GU UG"]
        expected = min(
            (closed_energy(window) + HANDICAPS[encode(window)].sum(), len(window)) for window in closed
        )
        assert (best.scores[kind, end - 1], best.lengths[kind, end - 1]) == expected


def test_results_do_not_depend_on_stretches_or_neighbours():
    rng = random.Random(2)
    sequences = ["".join(rng.choices("ACGUACGUN", k=length)) for length in (30_000, 0, 3, 700, 45)]
    together = np.array(best_stem_loops(pack(sequences), BOUNDS, HANDICAPS))
    apart = np.concatenate([best_stem_loops(pack([one]), BOUNDS, HANDICAPS) for one in sequences], axis=2)
    shifted = np.array(best_stem_loops(pack([sequences[0][1000:3000]]), BOUNDS, HANDICAPS))
    assert np.array_equal(together, apart)
    assert np.array_equal(shifted[..., 45:], together[..., 1045:3000])
