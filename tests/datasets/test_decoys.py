import numpy as np
import pytest

from crossmir.datasets.decoys import inverted_repeat, mask_known
from crossmir.sequences.strands import reverse_complement
from samples import hairpin, planted, random_bases


@pytest.mark.parametrize("strand", "+-")
def test_a_known_precursor_is_masked_on_either_strand_and_in_its_own_sequence_alone(strand):
    genome, neighbour = planted(1000, [(900, strand, "dme-bantam")]), random_bases(200, 1)
    masked, spared = mask_known([genome, neighbour], [hairpin("dme-bantam")])
    assert set(masked[850:]) == {"N"}
    assert (masked[:800], spared) == (genome[:800], neighbour)


def test_an_inverted_repeat_without_decay_is_perfect():
    hairpin = inverted_repeat(0, 7, np.random.default_rng(1))[7:-7]
    assert hairpin[:22] == reverse_complement(hairpin[-22:])
