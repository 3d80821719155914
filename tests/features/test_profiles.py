import numpy as np
import pytest
from Bio import motifs as bio_motifs

import plain_features as plain
from crossmir.errors import DataError
from crossmir.features.profiles import Motif, profile_scores, read_meme, write_meme
from crossmir.sequences.encoding import pack


@pytest.fixture
def motifs():
    rng = np.random.default_rng(1)
    shapes = (11, 2), (23, 7), (50, 9973)
    return [
        Motif(f"w{width}", rng.multinomial(sites, rng.dirichlet([1] * 4, width))) for width, sites in shapes
    ]


def test_scores_equal_the_plain_loop(motifs):
    sequences = ["G", *plain.random_sequences(np.random.default_rng(2), 80, 1, letters="ACGU" * 5 + "N"), ""]
    expected = [[plain.profile_score(sequence, motif) for motif in motifs] for sequence in sequences]
    np.testing.assert_allclose(profile_scores(pack(sequences), motifs), expected, rtol=1e-5)


def test_the_shorter_slides_within_the_longer():
    acgu = Motif("exact", 3 * np.eye(4, dtype=np.int64))
    scores = profile_scores(pack(["UUACGU", "CG", "ACNU", "GUAC"]), [acgu])
    assert scores[:, 0].tolist() == [4, 2, 3, 0]


def test_motifs_come_back_from_a_file_exactly(motifs, tmp_path):
    write_meme(motifs, tmp_path / "motifs.meme", background=[0.1, 0.2, 0.3, 0.4])
    read = read_meme(tmp_path / "motifs.meme")
    assert [(m.name, m.counts.tolist()) for m in read] == [(m.name, m.counts.tolist()) for m in motifs]
    with (tmp_path / "motifs.meme").open() as handle:
        parsed = bio_motifs.parse(handle, "minimal")
    assert parsed.background == {"A": 0.1, "C": 0.2, "G": 0.3, "U": 0.4}
    assert [(m.consensus, m.num_occurrences) for m in parsed] == [(m.consensus, m.sites) for m in motifs]


def test_no_motifs_give_no_columns(tmp_path):
    write_meme([], tmp_path / "none.meme")
    assert profile_scores(pack(["ACGU"]), read_meme(tmp_path / "none.meme")).shape == (1, 0)


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "hairpins.fa").write_text(">a\nACGU\n")
    with pytest.raises(DataError, match=r"hairpins\.fa is not a motif file"):
        read_meme(tmp_path / "hairpins.fa")
