from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from Bio.Align import PairwiseAligner

from crossmir.datasets.bundled import HAIRPINS, MATURES
from crossmir.models.known import describe_known
from crossmir.sequences.fasta import read_fasta

HAIRPIN = {record.id: record.sequence for record in read_fasta(HAIRPINS)}
MATURE = {record.id: record.sequence for record in read_fasta(MATURES)}
SAMPLE = [sequence for sequence in list(HAIRPIN.values())[::100] if set(sequence) <= set("ACGU")]


def test_a_known_hairpin_finds_itself():
    table = describe_known(SAMPLE)
    assert [HAIRPIN[name] for name in table["nearest"]] == SAMPLE
    row = describe_known([HAIRPIN["ath-MIR156b"]]).loc[0]
    assert row.tolist() == ["ath-MIR156b", 1, "MIR156", "ath-miR156b-5p"]


def test_other_ends_leave_the_identity_at_one():
    assert set(describe_known([sequence[7:] + "ACGGUCAUUC" for sequence in SAMPLE[:3]])["identity"]) == {1}
    assert set(describe_known([sequence[7:-5] for sequence in SAMPLE])["identity"]) == {1}


def test_the_nearest_is_that_of_a_search_through_all_hairpins():
    score = PairwiseAligner(mode="local", match_score=2, mismatch_score=-3, gap_score=-5).score
    rng = np.random.default_rng(1)
    queries = [
        "".join(rng.choice(list("ACGU")) if rng.random() < 0.1 else base for base in HAIRPIN[name])
        for name in ("hsa-mir-21", "dme-mir-8", "cel-lin-4")
    ]
    for query, nearest in zip(queries, describe_known(queries)["nearest"], strict=True):
        assert score(query, HAIRPIN[nearest]) == max(score(query, other) for other in set(HAIRPIN.values()))


def test_a_mature_is_named_exactly_when_one_is_held():
    queries = [sequence[len(sequence) // 4 :] for sequence in SAMPLE]
    matures = set(MATURE.values())
    for query, name in zip(queries, describe_known(queries)["mature"], strict=True):
        assert MATURE[name] in query if name else not any(mature in query for mature in matures)


def test_unrelated_sequences_have_no_nearest():
    random = ["".join(row) for row in np.random.default_rng(2).choice(list("ACGU"), (300, 90))]
    table = describe_known([*random, "", "N" * 90])
    assert set(table["nearest"]) == set(table["family"]) == {""}
    assert table["identity"].isna().all()
    assert describe_known([]).dtypes.equals(table.dtypes)


def test_threads_agree():
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(describe_known, [SAMPLE[:100], SAMPLE[100:200], SAMPLE[200:]]))
    assert pd.concat(parts, ignore_index=True).equals(describe_known(SAMPLE))
