import numpy as np
import pytest

from crossmir.sequences.encoding import pack
from crossmir.sequences.words import NO_WORD, word_codes


@pytest.mark.parametrize("length", [1, 3, 16, 31])
def test_words_are_their_letters_in_base_four(length):
    random = np.random.default_rng(length)
    sequences = ["".join(random.choice(list("ACGU" * 10 + "N"), size)) for size in (0, 2, 300, 31, 300)]
    words = (sequence[:end][-length:] for sequence in sequences for end in range(1, len(sequence) + 1))
    digits = str.maketrans("ACGU", "0123")
    expected = [
        NO_WORD if len(word) < length or "N" in word else int(word.translate(digits), 4) for word in words
    ]
    assert word_codes(pack(sequences), length).tolist() == expected
