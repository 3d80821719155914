import numpy as np

from crossmir.folding.structures import dot_brackets, longest_stem_loops, pair_counts, parse_dot_brackets

STRUCTURES = ["", "....", "((.((...))..))", "((((.((...)).(((...))).))))", "(...)((.(...)))..((...))"]
PARTNERS = parse_dot_brackets(STRUCTURES)
STARTS = np.cumsum([0, *map(len, STRUCTURES)])


def test_dot_brackets_round_trip():
    assert dot_brackets(PARTNERS, STARTS) == STRUCTURES


def test_pair_counts():
    assert pair_counts(PARTNERS, STARTS).tolist() == [0, 0, 4, 9, 6]


def test_a_stem_loop_ends_at_a_branching():
    assert longest_stem_loops(PARTNERS, STARTS).tolist() == [0, 0, 4, 3, 3]
