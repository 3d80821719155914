"""Fitting and evaluation, on a small part of miRBase."""

import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.bundled import HAIRPINS, cds_samples
from crossmir.datasets.families import name_family
from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.search import genome_judge
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.index import build_index, hide
from crossmir.models.origin.model import load_origin, save_origin
from crossmir.models.origin.references import find_taxon, label_mirbase
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.sequences.strands import reverse_complement
from crossmir.studies.origin.baselines import neighbour_path
from crossmir.studies.origin.non_precursors import LOCI, STEM_LOOPS, block_rows, rfam_rows
from crossmir.studies.origin.parts import split_non_precursors, split_species
from crossmir.studies.origin.summaries import summarise_calls, summarise_contamination, summarise_ranks
from crossmir.studies.origin.training import fit_origin
from crossmir.studies.origin.trial import MIRBASE, run_trial

HAIRPINS_21 = label_mirbase(read_fasta(HAIRPINS))
GENES = [record.sequence for record in read_fasta(cds_samples()["mmu"])]


def species(hairpins):
    return {hairpin.lineage for hairpin in hairpins}


def test_parts_share_no_species():
    splits = [split_species(HAIRPINS_21, part, 1) for part in ("validation", "test1", "test2", "test3")]
    assert sum(len(held_out) for _, held_out in splits) == len(HAIRPINS_21)
    assert all(species(fitted).isdisjoint(species(held_out)) for fitted, held_out in splits)
    assert split_species(HAIRPINS_21, "none", 1) == (HAIRPINS_21, [])


def test_hidden_species_and_hairpins_cannot_be_found():
    hairpins = [h for h in HAIRPINS_21 if h.id in ("hsa-mir-21", "mmu-mir-21a", "dre-mir-21-1")]
    whole, human = build_index(hairpins), hairpins[0]
    index = hide(whole, np.array([lineage == human.lineage for lineage in whole.lineages]), np.array([1]))
    evidence = gather_evidence(index, [human.sequence])
    assert human.lineage not in index.lineages
    assert [index.ids[k] for k in evidence.hits.hairpins[evidence.hits.scores > 0]] == ["dre-mir-21-1"]


def test_non_precursors_of_a_held_out_group_or_species_are_not_fitted_on():
    rows = pd.DataFrame({"group": [str(k // 2) for k in range(80)], "species": ["hsa", "dme"] * 40})
    human = [next(hairpin for hairpin in HAIRPINS_21 if hairpin.id.startswith("hsa"))]
    fitted, held_out = split_non_precursors(rows, human, "test1", 1)
    assert set(fitted["group"]) == set(rows["group"]) - set(held_out["group"])
    assert (set(fitted["species"]), set(held_out["species"])) == ({"dme"}, {"hsa", "dme"})
    assert split_non_precursors(rows, [], "none", 1)[0].equals(rows)


def test_stem_loops_and_loci_name_their_block():
    let7 = next(hairpin.sequence for hairpin in HAIRPINS_21 if hairpin.id == "hsa-let-7a-1")
    blocks = ["".join(GENES[:3]), GENES[3] + reverse_complement(let7) + GENES[4]]
    rows = pd.concat(block_rows(blocks, "mmu", genome_judge(load_detector(), load_reference())))
    assert set(rows.loc[rows["sequence"].str.contains(let7[10:-10]), "kind"]) == {STEM_LOOPS, LOCI}
    for group, sequence in zip(rows["group"], rows["sequence"], strict=True):
        block = blocks[int(group.split()[1])]
        assert sequence in block or sequence in reverse_complement(block)


def test_the_neighbour_leads_less_as_rivals_come_closer():
    path = neighbour_path([(100, find_taxon("hsa")), (90, find_taxon("mmu")), (60, find_taxon("gga"))])
    leads = {step.lineage[-1].name: round(step.confidence, 3) for step in path}
    assert [leads[name] for name in ("Amniota", "Mammalia", "Euarchontoglires", "Primates")] == [
        0.7,
        0.4,
        0.4,
        0.1,
    ]


def test_a_fitted_model_places_new_species(tmp_path):
    hairpins = [
        h for h in HAIRPINS_21 if name_family(h.id) in ("let-7", "mir-1", "mir-9", "MIR156", "MIR171")
    ]
    # Half a precursor in a gene has a hit, so only the fitted check can refuse it.
    coding = "".join(GENES)
    halves = [
        Record(
            str(k), f"RF{k} family{k}", coding[k : k + 40] + hairpin.sequence[:35] + coding[-k - 41 :][:40]
        )
        for k, hairpin in enumerate(hairpins)
    ]
    fitted, held_out = split_species(hairpins, "test2", 1)
    seen, unseen = split_non_precursors(rfam_rows(halves), held_out, "test2", 1)
    save_origin(fit_origin(fitted, seen, GENES, 1, rounds=12), tmp_path / "model.npz", 1)
    families = {hairpin.id: name_family(hairpin.id) for hairpin in hairpins}
    trial = run_trial(load_origin(tmp_path / "model.npz"), fitted, held_out, unseen, families, GENES, 1)
    calls = summarise_calls(trial.calls, 1).set_index(["ends", "threshold", "subset"])
    calls = calls.loc["as given", 0.9, "all"]
    assert calls["hairpins"] == len(held_out)
    assert calls["right"] > 0.7
    assert calls["wrong"] < 0.15
    kingdoms = summarise_ranks(trial.forced).set_index(["subset", "rank"]).loc["all", "kingdom"]
    assert kingdoms["model_error"] < 0.03
    assert max(kingdoms["forest_error"], kingdoms["neighbour_error"]) < 0.1
    assert trial.decoys.groupby("kind")["placed"].mean().max() < 0.05


def test_mixtures_hold_a_twentieth_of_plants():
    rows = [(MIRBASE, "mammal", "Mus musculus", "within")] * 190
    rows += [(MIRBASE, "plant as mammal", "Zea mays", "contaminant")] * 30
    table = summarise_contamination([pd.DataFrame(rows, columns=["kind", "case", "species", "verdict"])], 1)
    mixed, clean = table.to_dict("records")
    assert (clean["alarms"], mixed["alarms"]) == (0, mixed["samples"])
    assert mixed["added_flagged"] / (mixed["own_sequences"] + mixed["added_hairpins"]) == pytest.approx(0.05)
