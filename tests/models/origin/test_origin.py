"""The shipped model, through the Python API."""

from collections import defaultdict

import numpy as np
import pytest

from crossmir.api import origin
from crossmir.datasets.bundled import HAIRPINS, cds_samples
from crossmir.datasets.taxonomy import common_lineage, lineages
from crossmir.errors import DataError
from crossmir.models.detector.reading import ANIMAL, LEAST_MARGIN, find_candidates
from crossmir.models.origin.clades import supported
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.expectation import SampleSummary
from crossmir.models.origin.index import build_index
from crossmir.models.origin.model import NO_PRECURSOR, SHIPPED_MODEL, load_origin, place
from crossmir.models.origin.references import label_mirbase
from crossmir.models.storage import load_model, save_model
from crossmir.sequences.encoding import cut_out, pack, unpack
from crossmir.sequences.fasta import Record, read_fasta
from oracles import shared_file

HAIRPIN = {record.id: record.sequence for record in read_fasta(HAIRPINS)}


def of_species(code, count):
    return [sequence for name, sequence in HAIRPIN.items() if name.startswith(f"{code}-")][:count]


def names(lineage):
    return [taxon.name for taxon in lineage]


def is_right(table, truth):
    calls = [lineage.split(";") for lineage in table["lineage"].dropna()]
    return [call == names(truth)[: len(call)] for call in calls]


def new_hairpin(seed):
    arm = "".join(np.random.default_rng(seed).choice(list("ACGU"), 38))
    other = arm[::-1].translate(str.maketrans("ACGU", "UGCA"))
    return f"{arm}UUGAAUUCAACU{other[:12]}A{other[12:25]}{other[26:]}"


@pytest.mark.parametrize(
    ("code", "clade"), [("hsa", "Amniota"), ("dme", "Drosophila"), ("ath", "Arabidopsis"), ("ebv", "Viruses")]
)
def test_known_hairpins_are_placed_deep_and_rightly(code, clade):
    table = origin(of_species(code, 100))
    assert np.mean(is_right(table, lineages()[code])) > 0.97
    assert table["lineage"].str.contains(clade).mean() > 0.8
    assert table["confidence"].min() >= 0.9


def test_identical_orthologues_get_no_taxon_below_their_common_clade():
    owners = defaultdict(set)
    for name, sequence in HAIRPIN.items():
        owners[sequence].add(name.partition("-")[0])
    shared = {sequence: codes for sequence, codes in owners.items() if len(codes) > 1 and "N" not in sequence}
    table = origin(list(shared), confidence=0.5)
    assert table["lineage"].notna().mean() > 0.99
    for lineage, codes in zip(table["lineage"].fillna(""), shared.values(), strict=True):
        assert f"{';'.join(names(common_lineage(codes)))};".startswith(lineage)


def test_species_new_in_release_22_are_placed_rightly():
    known = {name.partition("-")[0] for name in HAIRPIN}
    records = read_fasta(shared_file("data/mirbase/22/hairpin.fa.gz"))
    new = [record for record in records if record.id.partition("-")[0] not in known][::10]
    table = origin(new).dropna(subset="lineage")
    truths = [";".join(names(lineages()[name.partition("-")[0]])) for name in table["id"]]
    assert len(table) > 0.6 * len(new)
    assert np.mean(list(map(str.startswith, truths, table["lineage"], strict=True))) > 0.9


def test_what_is_no_hairpin_is_unknown():
    random = ["".join(row) for row in np.random.default_rng(1).choice(list("ACGU"), (500, 90))]
    assert (origin(random)["taxon"] == "unknown").mean() >= 0.99
    table = origin([unit * (96 // len(unit)) for unit in ("A", "N", "AU", "GU", "GC", "CAG")])
    assert set(table["taxon"]) == {"unknown"}
    assert table[["rank", "confidence", "lineage"]].isna().all(axis=None)


def test_a_trna_that_resembles_a_reference_is_unknown():
    serine = "GUAGUCGUGGCCGAGUGGUUAAGGCGAUGGACUAGAAAUCCAUUGGGGUUUCCCCGCGCAGGUUCGAAUCCUGCCGACUACG"
    assert origin([serine]).loc[0, ["taxon", "note"]].tolist() == ["unknown", NO_PRECURSOR]


def test_other_rnas_are_unknown():
    rnas = list(read_fasta(shared_file("data/negatives/rfam_seed_eukaryotic_non_mirna.fa.gz")))[::10]
    assert origin(rnas)["lineage"].notna().mean() <= 0.01


@pytest.mark.parametrize(("code", "taxon"), [("ath", "Brassicales"), ("dre", "Cypriniformes")])
def test_a_species_own_stem_loops_raise_no_alarm(code, taxon):
    genes = pack(record.sequence for record in read_fasta(cds_samples()[code]))
    found = find_candidates(genes, ANIMAL, LEAST_MARGIN)
    well_formed = [new_hairpin(seed) for seed in range(100)]
    table = origin(unpack(cut_out(genes.codes, found.starts, found.ends)) + well_formed, expect=taxon)
    assert len(table) > 300
    assert table["lineage"].notna().mean() <= 0.01
    assert not SampleSummary().add(table).contaminated


def test_viruses_that_the_references_lack_go_to_no_eukaryote():
    hairpins = label_mirbase(read_fasta(HAIRPINS))
    viral = [hairpin for hairpin in hairpins if hairpin.lineage[0].name == "Viruses"]
    index = build_index([hairpin for hairpin in hairpins if hairpin.lineage[0].name != "Viruses"] + viral[:1])
    evidence = gather_evidence(index, [hairpin.sequence for hairpin in viral])
    calls = [supported(path, 0.9) for path, _ in place(load_origin(), index, evidence, len(viral))]
    assert np.mean([any(step.lineage[0].name != "Viruses" for step in call) for call in calls]) <= 0.05


def test_no_call_is_as_wide_as_the_eukaryotes():
    both = [Record(name, name, new_hairpin(1)) for name in ("Insecta", "Poaceae")]
    row = origin([new_hairpin(1)], reference=both).loc[0]
    assert (row["taxon"], row["identity"]) == ("unknown", 1)


def test_flanks_do_not_hide_a_precursor():
    flanks = ["".join(row) for row in np.random.default_rng(1).choice(list("ACGU"), (50, 160))]
    table = origin([f[:80] + own + f[80:] for f, own in zip(flanks, of_species("dme", 50), strict=True)])
    assert table["lineage"].str.contains("Insecta").mean() > 0.9


def test_each_verdict_shows_its_number():
    table = origin([HAIRPIN["hsa-mir-21"], HAIRPIN["ath-MIR156a"], "ACGU" * 20], expect="Mammalia")
    assert table["verdict"].tolist() == ["within", "contaminant", "unknown"]
    assert table["verdict_taxon"][:2].tolist() == ["Mammalia", "Viridiplantae"]
    assert (table["verdict_confidence"] > table["confidence"]).tolist() == [True, True, False]


def test_a_flag_names_its_source_even_if_nothing_is_called():
    table = origin([HAIRPIN["ath-MIR156a"]], expect="Mammalia", confidence=1 - 1e-9)
    assert (table["taxon"][0], dict(SampleSummary().add(table).sources)) == ("unknown", {"Viridiplantae": 1})


def test_a_model_with_other_inputs_is_refused(tmp_path):
    header, arrays = load_model(SHIPPED_MODEL, "origin", 2)
    header["inputs"]["fork"].append("codon usage")
    save_model(tmp_path / "model", "origin", 2, header, arrays)
    index = build_index(
        label_mirbase(Record(name, "", HAIRPIN[name]) for name in ("hsa-mir-21", "cel-lin-4"))
    )
    with pytest.raises(DataError, match="codon usage"):
        place(load_origin(tmp_path / "model"), index, gather_evidence(index, [HAIRPIN["cel-lin-4"]]), 1)


def test_unscored_records_keep_their_rows():
    table = origin(["UGAGGUAGUAGGUUGUAUAGUN", "", HAIRPIN["cel-lin-4"], "A" * 3001])
    assert table["taxon"].notna().tolist() == [False, False, True, False]
    assert table["note"][0].endswith("give the whole precursor; 1 of 22 bases ambiguous and left unpaired")
    assert table["note"][2] == ""
    assert origin([]).columns.equals(table.columns)


def test_a_row_does_not_depend_on_its_neighbours():
    sequences = list(HAIRPIN.values())[::200]
    together = origin(sequences).drop(columns="id")
    backwards = origin(sequences[:70:-1]).drop(columns="id")
    assert backwards.equals(together[:70:-1].reset_index(drop=True))


def test_a_lower_confidence_goes_deeper_along_the_same_path():
    sequences = of_species("hsa", 50)
    cautious, bold = (origin(sequences, confidence=level)["lineage"].fillna("") for level in (0.99, 0.5))
    assert all(map(str.startswith, bold, cautious, strict=True))
    assert (bold != cautious).mean() > 0.5


def test_plants_among_a_mammals_hairpins_are_flagged():
    table = origin(of_species("bta", 190) + of_species("zma", 10), expect="mammalia")
    assert table.index[table["verdict"] == "contaminant"].tolist() == list(range(190, 200))
    assert SampleSummary().add(table).contaminated
    assert str(SampleSummary().add(table[:190])).endswith("No sign of contamination.")


def test_references_add_a_species():
    beetle = [Record(f"b{k}", "Coleoptera;Dendroctonus ponderosae", new_hairpin(k)) for k in range(30)]
    queries = [record.sequence[5:-5] for record in beetle]
    assert not origin(queries)["lineage"].str.contains("Insecta").any()
    table = origin(queries, reference=beetle, expect="Dendroctonus ponderosae")
    assert table["nearest"].tolist() == [record.id for record in beetle]
    assert table["lineage"].str.contains("Insecta").all()
    assert table["taxon"].mode().tolist() == ["Dendroctonus ponderosae"]
    assert set(table["verdict"]) <= {"within", "compatible"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"expect": "mammals"}, "did you mean 'Mammalia'"),
        ({"expect": ""}, "wider"),
        ({"confidence": 90}, "below 1"),
    ],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(DataError, match=cause):
        origin([], **options)
