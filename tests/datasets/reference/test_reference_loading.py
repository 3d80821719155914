import os
import pickle

import pandas as pd
import pytest

from crossmir.datasets.reference import (
    cache,
    expected_families,
    find_matures,
    load_reference,
    nearest_hairpins,
    resolve_taxon,
    sources,
)
from crossmir.datasets.sources import Source
from crossmir.errors import DataError
from crossmir.sequences.encoding import pack
from loopback import serve

LET7 = "UGAGGUAGUAGGUUGUAUAGUU"
STAR = "CUAUACAAUCUACUGUCUUUC"
PRECURSOR = LET7 + "UUAGGGUCACACCCACCACUGGGAGAUAA" + STAR
OTHER = "UAGCUUAUCAGACUGAUGUUGA"


def rows(reference, *columns):
    return reference.matures[list(columns)].to_numpy().tolist()


def test_every_bundled_record_is_kept_and_placed(bundled):
    hairpins, matures = bundled.hairpins, bundled.matures
    assert (len(hairpins), matures["id"].nunique()) == (28_645, 35_828)
    assert set(matures["hairpin"]) == set(hairpins.index)
    owners = hairpins.iloc[matures["hairpin"]]
    assert all(map(str.startswith, owners["sequence"], matures["sequence"], matures["start"], strict=True))
    for column in "species", "kingdom", "family":
        assert owners[column].tolist() == matures[column].tolist()
    assert not matures["curated"].any()
    own = owners["id"][(matures["id"] == "hsa-let-7a-5p").to_numpy()]
    assert own.tolist() == ["hsa-let-7a-1", "hsa-let-7a-2", "hsa-let-7a-3"]


@pytest.mark.parametrize(
    ("hairpin", "family"),
    [
        ("bta-mir-98", "let-7"),
        ("gga-mir-20a", "mir-17"),
        ("dre-mir-429a", "mir-8"),
        ("dme-mir-13a", "mir-2"),
        ("dme-mir-305", "mir-305"),
        ("dme-bantam", "bantam"),
        ("ath-MIR157a", "MIR156"),
        ("ath-MIR165a", "MIR166"),
        ("hsv2-mir-H7", "hsv1-mir-H7"),
        ("hiv1-mir-H1", "hiv1-mir-H1"),
    ],
)
def test_textbook_families(bundled, hairpin, family):
    assert bundled.hairpins.set_index("id").loc[hairpin, "family"] == family


def test_textbook_guides(bundled):
    guides = bundled.matures.groupby("id")["guide"].first()
    names = [
        "dme-let-7-5p",
        "dme-let-7-3p",
        "dme-miR-1-3p",
        "dme-miR-1-5p",
        "ath-miR166a-3p",
        "ebv-miR-BART7-5p",
    ]
    assert guides[names].tolist() == ["yes", "no", "yes", "no", "yes", ""]


def test_an_empty_reference_works_everywhere(bundled, own_cache):
    empty, packed = pickle.loads(pickle.dumps(load_reference(["none"]))), pack([PRECURSOR, ""])
    pd.testing.assert_series_equal(empty.matures.dtypes, bundled.matures.dtypes)
    assert find_matures(packed, empty).empty
    assert nearest_hairpins(packed, empty)["hairpin"].tolist() == [-1, -1]
    assert expected_families(empty, resolve_taxon("hsa")) == []


def test_mirgenedb_states_its_guides_and_its_loops_are_reported(load, caplog):
    gene = "Hsa-Let-7-P2a1"
    parts = {"pre": PRECURSOR, "pri": f"ACGGA{PRECURSOR}CUAAC", "5p": LET7, "3p*": STAR, "loop": "UUAGGGUCAC"}
    reference = load({f"{gene}_{part}": sequence for part, sequence in parts.items()})
    assert rows(reference, "hairpin", "start", "arm", "guide") == [
        [0, 0, "5p", "yes"],
        [1, 5, "5p", "yes"],
        [0, 51, "3p", "no"],
        [1, 56, "3p", "no"],
    ]
    assert rows(reference, "species", "family", "copies", "curated") == [["hsa", "let-7", 1, True]] * 4
    assert "1 loops" in caplog.text


@pytest.mark.parametrize("shift", [0, 1, 3])
def test_overhang_error_is_the_shift_from_a_perfect_duplex(load, shift):
    arm, opposite = "GCAUCGGAUCCUAGCUGACGUAGCCUGAGC", "GCUCAGGCUACGUCAGCUAGGAUCCGAUGC"
    records = {"x": f"{arm}GAAA{opposite}", "a": arm[5:27], "b": opposite[5 + shift : 27 + shift]}
    assert rows(load(records), "arm", "overhang_error") == [["5p", 2 * shift], ["3p", 2 * shift]]


def test_own_names_join_known_families_or_found_their_own(load):
    known = {"cel-let-7-5p MIMAT0000001": LET7}
    own = {"contig7_pre": PRECURSOR, "variant": LET7[:18] + "GGUU", "new_5p": OTHER}
    assert rows(load(known, own, species="Poaceae"), "id", "hairpin", "family", "kingdom", "curated") == [
        ["cel-let-7-5p", -1, "let-7", "animal", False],
        ["variant", -1, "let-7", "animal", True],
        ["new_5p", -1, "new", "plant", True],
        ["cel-let-7-5p", 0, "let-7", "animal", True],  # lent to the precursor
    ]


def test_families_join_neither_across_kingdoms_nor_through_stars_or_repeats(load):
    records = {
        "Hsa-Let-7_5p": LET7,
        "Hsa-Let-7_3p*": STAR,
        "ath-miR9001": LET7,
        "ddi-miR-9006": LET7,
        "dme-miR-9002-3p": STAR,
        "dme-miR-9003": "GU" * 11,
        "cel-miR-9004": "GU" * 11,
        "cel-miR-9005": LET7[:8] + OTHER[8:],
    }
    assert load(records).matures["family"].nunique() == 7


def test_unknown_species_get_their_genus_or_kingdom(load):
    records = {
        "dsz-miR-1 MIMAT9000001 Drosophila suzukii miR-1": OTHER,
        "zzz-miR156 MIMAT9000002 Zea zzz miR156": LET7,
        "qqq-miR157": STAR,
        "qqv-miR-Q1 MIMAT9000003 Quail virus miR-Q1": OTHER,
    }
    assert rows(load(records, without=["Poaceae"]), "species", "taxon", "kingdom") == [
        ["dsz", "Drosophila", "animal"],
        ["qqq", "Viridiplantae", "plant"],
        ["qqv", "Viruses", "virus"],
    ]


def test_support_is_counted_after_without_and_repeats_count_once(load):
    records = {f"{code}-let-7-5p MIMAT0000001": LET7 for code in ("hsa", "ptr", "dme", "dsi", "cel")}
    assert rows(load(records, records), "genera", "orders", "curated") == [[4, 3, False]] * 5
    assert rows(load(records, without=["primates", "cel"]), "genera", "orders") == [[1, 1]] * 2


def test_precursors_without_matures_are_named(load, caplog):
    with pytest.raises(DataError, match="no matures"):
        load({"bare": PRECURSOR})
    assert len(load({"bare": PRECURSOR, "other": OTHER}).hairpins) == 1
    assert "such as bare, hold no known mature" in caplog.text


@pytest.mark.parametrize("records", [{"a": "ACGUACG"}, {"a": "ACGU" * 2000}, {"": LET7}, {}])
def test_unusable_files_are_refused(load, records):
    with pytest.raises(DataError, match=r"0\.fa"):
        load(records)


def test_an_unknown_source_lists_the_databases():
    with pytest.raises(DataError, match=r"no such file.*mirbase22"):
        load_reference(["mirbase19"])


def test_the_cache_follows_content_and_survives_damage(load, own_cache):
    first = load({"a": LET7})
    pd.testing.assert_frame_equal(load({"a": LET7}).matures, first.matures)
    (file,) = own_cache.glob("**/built/*")
    whole = file.read_bytes()
    for damaged in b"", whole[:100], whole.replace(LET7.encode(), OTHER.encode()):
        file.write_bytes(damaged)
        pd.testing.assert_frame_equal(load({"a": LET7}).matures, first.matures)
    assert rows(load({"a": OTHER}), "sequence") == [[OTHER]]


def test_what_is_derived_is_kept_for_each_content_and_species(load):
    builds = []

    def build(reference):
        builds.append((reference.matures["sequence"][0], reference.lineage))
        return builds[-1]

    cases = [(LET7, "hsa"), (OTHER, "hsa"), (LET7, "dme")]
    for sequence, species in cases * 2:
        assert load({"a": sequence}, species=species).derived(build) == (sequence, resolve_taxon(species))
    assert len(builds) == len(cases)


def test_a_full_cache_drops_what_was_used_longest_ago(own_cache, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 2500)
    builds = []

    def build(name):
        builds.append(name)
        return name * 1000

    for name in "abacab":
        assert cache.kept(build, name, key=name) == name * 1000
        for file in own_cache.glob("**/built/*"):  # the clock of files is coarse
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert builds == list("abcb")


def test_a_database_is_fetched_once_and_a_failure_names_the_remedy(own_cache, monkeypatch):
    with serve() as server:
        address = server.offer("/mature.fa", f">hsa-let-7a-5p MIMAT0000062\n{LET7}\n".encode())
        databases = {
            "mirbase22": [Source("22/mature.fa.gz", address)],
            "mirbase20": [Source("20/mature.fa.gz", f"{server.address}/gone.fa")],
        }
        monkeypatch.setattr(sources, "DATABASES", databases)
        for _ in range(2):
            assert rows(load_reference(["none", "miRBase22"]), "family") == [["let-7"]]
        assert server.requests == ["/mature.fa"]
        with pytest.raises(DataError, match=r"(?s)404.*give their paths"):
            load_reference(["none", "mirbase20"])
