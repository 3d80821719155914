from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from crossmir.datasets.reference import (
    Reference,
    expected_families,
    find_matures,
    load_reference,
    nearest_hairpins,
    resolve_taxon,
)
from crossmir.datasets.reference.heads import LOWEST_COMPLEXITY
from crossmir.sequences.encoding import pack
from crossmir.sequences.search import index_words, search

LET7 = "UGAGGUAGUAGGUUGUAUAGUU"


def mutate(sequence, rate, rng, letters="ACGUN"):
    return "".join(rng.choice(list(letters)) if rng.random() < rate else base for base in sequence)


def for_species(reference, species):
    return Reference(reference.hairpins, reference.matures, resolve_taxon(species))


def plain_matches(sequences, matures, most):
    by_seed = {}
    for row in matures[matures["complexity"] >= LOWEST_COMPLEXITY].itertuples():
        by_seed.setdefault(row.sequence[1:8], []).append(row)
    fewest, offset = {}, 0
    for sequence in sequences:
        for start in range(len(sequence)):
            seed = sequence[start + 1 : start + 8]
            for row in by_seed.get(seed, ()) if "N" not in seed else ():
                head = row.sequence[:20]
                count = sum(a != b or a == "N" for a, b in zip(head, sequence[start:], strict=False))
                if count <= most and start + len(head) <= len(sequence):
                    key = offset + start, row.kingdom, row.family, row.arm
                    fewest[key] = min(count, fewest.get(key, most))
        offset += len(sequence)
    return sorted((*key, count) for key, count in fewest.items())


@pytest.mark.parametrize("most", [0, 3, 5])
def test_matches_are_those_of_a_plain_search(bundled, most):
    rng, known = np.random.default_rng(most), bundled.matures["sequence"]
    chosen = [*known.sample(400, random_state=most), *known[known.str.len() < 18].head(50)]
    texts = [mutate(mature + "ACG"[: rng.integers(4)], 0.08, rng) for mature in chosen]
    sequences = [*texts, "", LET7[:12], LET7[12:], LET7[:19], LET7[1:], "".join(texts[:50]), "GU" * 50]
    found = find_matures(pack(sequences), bundled, most)
    rows = bundled.matures.iloc[found["mature"]]
    columns = found["position"], rows["kingdom"], rows["family"], rows["arm"], found["mismatches"]
    assert len(found) > 50
    assert sorted(zip(*columns, strict=True)) == plain_matches(sequences, bundled.matures, most)


def test_an_ambiguous_base_of_a_mature_matches_nothing(load):
    reference = load({"a": LET7[:12] + "N" + LET7[13:], "b": "UGN" + LET7[3:]})
    queries = pack([LET7[:12] + base + LET7[13:] for base in "AN"])
    assert find_matures(queries, reference).to_numpy().tolist() == [[0, 0, 1], [22, 0, 1]]


def test_a_satellite_of_matures_loses_none(load):
    found = find_matures(pack([LET7[:10] * 5000]), load({"a": LET7[:10] * 2}))
    assert found["position"].tolist() == list(range(0, 49_981, 10))


@pytest.mark.parametrize(("species", "name"), [("Danio", "dre-let-7a"), ("Caenorhabditis", "cel-let-7-5p")])
def test_the_users_species_names_a_match(bundled, species, name):
    found = find_matures(pack([LET7]), for_species(bundled, species), 0)
    assert name in bundled.matures["id"][found["mature"]].tolist()


def test_the_nearest_of_equals_is_the_users_species_or_else_human(bundled):
    ids = bundled.hairpins["id"]
    query = pack(["UAGCUUAUCAGACUGAUGUUGACUGUUGAAUCUCAUGGCAACACCAGUCGAUGGGCUGUC"])
    references = [bundled, for_species(bundled, "Macaca mulatta"), for_species(bundled, "Pan troglodytes")]
    names = [ids[nearest_hairpins(query, reference)["hairpin"][0]] for reference in references]
    assert names == ["hsa-mir-21", "mml-mir-21", "ptr-mir-21"]


def test_nearest_agrees_with_the_full_search_and_rejects_chance(bundled):
    rng, known = np.random.default_rng(0), bundled.hairpins["sequence"]
    texts = [mutate(text[3:40] + text[42:], 0.05, rng) for text in known.sample(200, random_state=0)]
    queries = pack([*texts, *known.sample(100, random_state=1)])
    found, hits = nearest_hairpins(queries, bundled), search(index_words(pack(known)), queries, 5)
    agree = found["score"] == hits.scores.max(axis=1)
    assert agree.mean() > 0.97
    assert (found["identity"][200:] == 1).mean() > 0.97
    chance = nearest_hairpins(
        pack([mutate("A" * 90, 1, rng, "ACGU") for _ in range(200)] + ["N" * 90]), bundled
    )
    assert (chance["hairpin"] == -1).all()
    assert chance["identity"].isna().all()


def test_only_a_sequence_with_all_words_of_a_hairpin_may_hold_one(bundled):
    rng, known = np.random.default_rng(0), bundled.hairpins["sequence"].sample(200, random_state=2)
    whole = nearest_hairpins(pack(f"ACGUNA{text}GGAUC" for text in known), bundled)
    changed = nearest_hairpins(pack(mutate(text, 0.2, rng) for text in known), bundled)
    assert whole["may_hold_one"].all()
    assert not changed["may_hold_one"].any()


def test_threads_share_one_index(bundled):
    reference, builds = Reference(bundled.hairpins, bundled.matures), []

    def build(reference):
        builds.append(reference.hairpins["id"].sort_values())
        return len(builds)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(reference.derived, [build] * 8)) == {1}


@pytest.fixture(scope="module")
def without_relatives():
    return load_reference(without=["Drosophila", "Primates", "Brassicaceae"])


@pytest.mark.parametrize(
    ("species", "present", "absent"),
    [
        ("dme", "bantam let-7 mir-14 mir-276 mir-iab-4", "mir-21 mir-36 mir-959 MIR156"),
        ("hsa", "let-7 mir-21 mir-122 mir-127 mir-451", "bantam mir-466 mir-548 mir-2284"),
        ("ath", "MIR156 MIR172 MIR403", "MIR158 MIR444 MIR528 let-7"),
        ("Salmo trutta", "let-7 mir-122", "mir-127 bantam"),
    ],
)
def test_expected_families_are_the_textbooks(without_relatives, species, present, absent):
    expected = set(expected_families(without_relatives, resolve_taxon(species)))
    assert expected >= set(present.split())
    assert expected.isdisjoint(absent.split())
