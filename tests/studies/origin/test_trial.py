"""Fitting and evaluation, on a small part of miRBase."""

import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.bundled import HAIRPINS
from crossmir.datasets.families import name_family
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.index import build_index, hide
from crossmir.models.origin.model import load_origin, save_origin
from crossmir.models.origin.references import label_mirbase
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.origin.parts import split_species
from crossmir.studies.origin.summaries import summarise_calls, summarise_contamination, summarise_ranks
from crossmir.studies.origin.training import fit_origin
from crossmir.studies.origin.trial import run_trial

HAIRPINS_21 = label_mirbase(read_fasta(HAIRPINS))
GENES = [record.sequence for record in read_fasta(project_file("resources", "cds", "mmu.fa.gz"))]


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
    assert [index.ids[k] for k in evidence.nearest[evidence.scores > 0]] == ["dre-mir-21-1"]


def test_a_fitted_model_places_new_species(tmp_path):
    hairpins = [
        h for h in HAIRPINS_21 if name_family(h.id) in ("let-7", "mir-1", "mir-9", "MIR156", "MIR171")
    ]
    fitted, held_out = split_species(hairpins, "test2", 1)
    save_origin(fit_origin(fitted, GENES, 1, rounds=8), tmp_path / "model.npz", 1)
    families = {hairpin.id: name_family(hairpin.id) for hairpin in hairpins}
    trial = run_trial(load_origin(tmp_path / "model.npz"), fitted, held_out, families, GENES, 1)
    calls = (
        summarise_calls(trial.calls, 1).set_index(["ends", "threshold", "subset"]).loc["miRBase", 0.9, "all"]
    )
    assert calls["hairpins"] == len(held_out)
    assert calls["to_kingdom"] > 0.7
    assert calls["right"] > 0.85
    kingdoms = summarise_ranks(trial.forced).set_index(["subset", "rank"]).loc["all", "kingdom"]
    assert kingdoms["model_error"] < 0.03
    assert max(kingdoms["forest_error"], kingdoms["neighbour_error"]) < 0.1
    assert trial.decoys["placed"].mean() < 0.02


def test_mixtures_hold_a_twentieth_of_plants():
    rows = [("mammal", "Mus musculus", "within")] * 190 + [
        ("plant as mammal", "Zea mays", "contaminant")
    ] * 30
    table = summarise_contamination([pd.DataFrame(rows, columns=["case", "species", "verdict"])], 1)
    clean, mixed = table.to_dict("records")
    assert (clean["alarms"], mixed["alarms"]) == (0, mixed["samples"])
    assert mixed["added_flagged"] / (mixed["own_hairpins"] + mixed["added_hairpins"]) == pytest.approx(0.05)
