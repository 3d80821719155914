"""The detector's study from end to end, on a few bundled hairpins in made-up flanks and genomes."""

import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.decoys import inverted_repeat, markov_sequences
from crossmir.datasets.reference import load_reference
from crossmir.models.detector.ladder_network import read_ladders
from crossmir.models.detector.ladders import NOWHERE, Ladders
from crossmir.models.detector.model import load_detector
from crossmir.models.detector.reading import ANIMAL, find_candidates
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import Record
from crossmir.sequences.strands import reverse_complement
from crossmir.studies.detector import folds
from crossmir.studies.detector.backgrounds import (
    GENOME_SAMPLES,
    Sample,
    collect_backgrounds,
    genome_blocks,
    repeat_pairs,
)
from crossmir.studies.detector.calibration import calibrate
from crossmir.studies.detector.deepmirgene import run_benchmark
from crossmir.studies.detector.genes import CURATED, DOUBTFUL, Window, collect_genes, graft_flanks
from crossmir.studies.detector.held_out import HeldOut
from crossmir.studies.detector.pools import fold_backgrounds, in_full_flanks, mirror_genes
from crossmir.studies.detector.repeats import fit_repeats
from crossmir.studies.detector.summaries import summarise
from crossmir.studies.detector.trials import run_trials
from oracles import package
from samples import hairpin, hairpins_of, planted, random_bases, write_fasta

CURATED_SPECIES = ["hsa", "dme", "cel", "tca", "gga", "dre"]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Of each animal's first hairpins, most of those with two matures stand in for MirGeneDB's."""
    folder, bundled = tmp_path_factory.mktemp("sources"), load_reference()
    hairpins = bundled.hairpins[bundled.hairpins["species"].isin([*CURATED_SPECIES, "ath", "osa", "gma"])]
    hairpins = hairpins.groupby("species").head(70)
    matures = bundled.matures[bundled.matures["hairpin"].isin(hairpins.index)]
    named = [Record(row.id, "", row.sequence) for table in (hairpins, matures) for row in table.itertuples()]
    write_fasta(named, folder / "mirbase.fa")
    curated, windows = [], {}
    for row in hairpins[hairpins["species"].isin(CURATED_SPECIES)].itertuples():
        flanks = random_bases(440, row.Index)
        windows[row.id] = Window(flanks[:220] + row.sequence + flanks[220:], 220, 220 + len(row.sequence))
        own = matures[matures["hairpin"] == row.Index].sort_values("start")
        if own["arm"].tolist() == ["5p", "3p"] and row.family[4:].isdigit() and row.Index % 4:
            name = f"{row.species.title()}-Mir-{row.family[4:]}-P{row.Index}"
            five, three = own.itertuples()
            parts = {
                "pre": row.sequence[five.start : three.start + len(three.sequence)],
                "5p": five.sequence,
                "3p": three.sequence,
            }
            curated += [Record(f"{name}_{part}", "", text) for part, text in parts.items()]
    write_fasta(curated, folder / "mirgenedb.fa")
    mirbase, mirgenedb = (load_reference(["none", folder / name]) for name in ("mirbase.fa", "mirgenedb.fa"))
    genes, random = collect_genes(mirgenedb, mirbase, windows), np.random.default_rng(1)

    genomes = {}
    for number, sample in enumerate(GENOME_SAMPLES.values()):
        contig = Record(next(iter(sample.contigs), "chr"), "", random_bases(20_000, 1000 + number))
        genomes.setdefault(sample.genome, []).append(contig)
    for name, contigs in genomes.items():
        write_fasta(contigs, folder / f"{name}.fa")
    groups = [*folds.VALIDATION_GROUPS.read_text().split()[-15:], *(f"group{number}" for number in range(45))]
    others = [
        Record(group, group, text)
        for group, text in zip(groups, markov_sequences(np.full(60, 400), random), strict=True)
    ]
    paths = {name: folder / f"{name}.fa" for name in genomes}
    backgrounds = collect_backgrounds(
        genes, mirbase, windows, paths, {"osa": others[:9]}, others, others, 1, made_up=40
    )
    genes = graft_flanks(genes, [random_bases(100, seed) for seed in range(50)], random)
    return genes, backgrounds, fold_backgrounds(backgrounds, 1), mirbase


def test_a_gene_s_cuts_give_back_its_matures(data):
    genes, mirbase = data[0], data[3]
    assert {CURATED, DOUBTFUL} <= set(genes["role"])
    assert genes["flanked"].all()
    matures = set(mirbase.matures["sequence"])
    for gene in genes.itertuples():
        for start, last in (gene.start_5p, gene.last_5p), (gene.start_3p, gene.last_3p):
            assert start == NOWHERE or gene.window[start : last + 1] in matures


def test_most_genes_fold_with_their_ends_together_on_both_strands(data):
    genes = data[0].query("role == @CURATED and kingdom == 'animal'")
    for strand in genes, mirror_genes(genes):
        assert len(set(in_full_flanks(strand, ANIMAL).genes)) > 0.85 * len(genes)


@pytest.mark.parametrize("fold", folds.FOLDS)
def test_a_fold_is_tried_on_nothing_that_it_learns_from(data, fold):
    genes, backgrounds, pools, _ = data
    held_out, learnt = HeldOut(genes, backgrounds, pools, fold, 1), genes[folds.seen(genes, fold, 1)]
    tried = held_out.genes(ANIMAL)
    assert tried["new_species"].any()
    assert set(tried["group"]).isdisjoint(learnt["group"])
    assert set(tried.loc[tried["new_species"], "species"]).isdisjoint(learnt["species"])
    usable = backgrounds[folds.seen(backgrounds, fold, 1)]
    for genome in folds.TESTED_GENOMES[fold]:
        assert len(held_out.stem_loops(genome, ANIMAL).kingdoms) > 50
        assert GENOME_SAMPLES[genome].code not in {*usable["taxon"], *learnt["taxon"]}


@pytest.mark.parametrize("seed", [1, 2])
def test_each_family_is_in_one_fold_and_no_seed_moves_it_out_of_validation(data, seed):
    genes = data[0]
    assert set(sum(folds.new_groups(genes, fold, seed) for fold in folds.FOLDS)) == {1}
    assert folds.new_groups(genes, folds.VALIDATION, seed).equals(
        folds.new_groups(genes, folds.VALIDATION, 7)
    )
    assert folds.seen(genes, folds.SHIPPED, seed).all()


def test_a_background_loses_its_own_hairpins_but_keeps_their_relatives(tmp_path):
    own = hairpin("hsa-mir-566")
    genome = planted(3000, [(500, "-", "hsa-mir-566"), (2000, "+", "hsa-mir-21")]) + own[5:]
    write_fasta([Record("chr", "", genome)], tmp_path / "genome.fa")
    (block,) = genome_blocks(tmp_path / "genome.fa", Sample("", "hsa", 1), [own], [hairpin("hsa-mir-21")])
    assert set(block[500 : 500 + len(own)] + block[2000:2072]) == {"N"}
    assert block.endswith(own[5:])


def test_two_copies_of_a_repeat_become_a_hairpin():
    repeat = random_bases(300, 1)
    blocks = [random_bases(500, 2) + repeat + random_bases(21_000, 3), repeat + random_bases(500, 4)]
    pairs = repeat_pairs(blocks, 20, np.random.default_rng(1))
    assert len(pairs) == 20
    stems = [
        any(reverse_complement(pair[k : k + 14]) in pair[k + 14 :] for k in range(len(pair) - 14))
        for pair in pairs
    ]
    assert sum(stems) >= 18


def test_a_genome_s_repeats_are_learnt_only_where_it_is_seen(data):
    genes, backgrounds = data[0], data[1].copy()
    element = inverted_repeat(0.05, 0, np.random.default_rng(1))
    backgrounds.loc[backgrounds["source"] == "fly", "sequence"] += "".join(
        element + random_bases(50, k) for k in range(20)
    )
    pools = fold_backgrounds(backgrounds[backgrounds["source"].isin(GENOME_SAMPLES)], 1)
    unseen, seen = (fit_repeats(HeldOut(genes, backgrounds, pools, fold, 1)) for fold in ("test1", "test3"))
    packed = pack([reverse_complement(element), hairpin("dme-bantam")])
    found = find_candidates(packed, ANIMAL, least_margin=10)
    assert seen.hold(packed, found.starts, found.ends).tolist() == (packed.owners(found.starts) == 0).tolist()
    assert seen.log_ratio < 0
    assert not unseen.hold(packed, found.starts, found.ends).any()


def test_validation_gives_weights_and_every_table(data):
    *sources, mirbase = data
    held_out = HeldOut(*sources, folds.VALIDATION, 1)
    detector = calibrate(load_detector().structure, held_out)
    assert (detector.calibrations[..., :2].sum(axis=2) > 0).all()
    tables = summarise(**run_trials(detector, held_out, mirbase))
    assert set(tables["recall"]["genome"]) == set(folds.TESTED_GENOMES[folds.VALIDATION])
    assert tables["recall"].query("genome == 'beetle' and false_loci_per_mb == 20")["estimate"].min() > 0.5
    sites = tables["sites"].query("kingdom == 'animal' and species == 'any'").set_index("measure")["estimate"]
    assert min(sites["right strand"], sites["a mature's 5' end within 1 nt"]) > 0.65
    flanks = tables["flanks"].query("kingdom == 'animal'")
    assert (flanks["genes_called"] > flanks["look_alikes_called"]).all()
    known = tables["known"].query("role == @CURATED")
    assert set(known["species"]) == {"cel", "tca"}
    assert min(known["called"].min(), known["right_family"].min()) > 0.75


def test_a_short_training_tells_genes_from_dna(data):
    package("torch")
    from crossmir.studies.detector.training import Design, fit_structure

    genes, backgrounds, pools, _ = data
    design = Design(width=16, steps=60, trees=20, tree_negatives=1500)
    structure = fit_structure(genes, backgrounds, pools, "test1", design, 1)
    held_out = HeldOut(genes, backgrounds, pools, "test1", 1)
    real = in_full_flanks(held_out.genes(ANIMAL), ANIMAL).examples.scores(structure)
    false = held_out.stem_loops("fly", ANIMAL).scores(structure)
    assert (np.median(real, axis=0) > np.quantile(false, 0.8, axis=0)).all()


def test_the_exported_network_gives_what_pytorch_does():
    package("torch")
    from crossmir.studies.detector.network_training import Model

    counts = np.array([72, 9, 180])
    rungs, model = np.random.default_rng(1).integers(0, 70, counts.sum(), np.uint8), Model(32)
    model.knots.data.normal_()
    model(rungs, counts)  # moves the norms' running statistics
    expected = model.eval()(rungs, counts).detach().numpy()[np.arange(180) < counts[:, None]]
    ladders = Ladders(rungs, np.cumsum([0, *counts]), np.zeros((1, 2), np.int32))
    assert read_ladders(model.export(), ladders) == pytest.approx(expected, abs=1e-3)


def test_deepmirgene_s_sets_are_scored_as_they_are_and_after_refitting():
    positives = hairpins_of("dme")[:40]
    negatives = [Record("", "", random_bases(90, seed)) for seed in range(60)]
    files = {
        f"{name}_{label}": records
        for name in ("whole", "human", "new")
        for label, records in (("pos", positives), ("neg", negatives))
    }
    table = run_benchmark(load_detector(), files, 1)
    assert (
        table[["positives", "negatives"]]
        .drop_duplicates()
        .equals(pd.DataFrame({"positives": [40], "negatives": [60]}))
    )
    assert len(table) == 6
    assert (table["average_precision"] > 0.9).all()
