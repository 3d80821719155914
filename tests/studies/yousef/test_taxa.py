import math
from collections import Counter

import pytest
import yaml

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.yousef.taxa import read_plan

DEFAULTS = yaml.safe_load(project_file("config", "config.yaml").read_bytes())["yousef"]


def compared(first, second, **settings):
    table1 = {"taxa": [first], "against": [second], "also": []}
    return read_plan(DEFAULTS | settings | {"table1": table1}).experiments["table1"].grid[0]


def test_the_groups_have_the_known_counts():
    records = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    counts = Counter(record.id.partition("-")[0] for record in records)
    sizes = {
        side.name: sum(counts[code] for code in side.species) for side in read_plan(DEFAULTS).sides.values()
    }
    expected = {
        "Hominidae": 3629, "Hexapoda": 3119, "Nematoda": 1856, "Pisces": 1623, "Fabaceae": 1379,
        "Cercopithecidae": 704, "Brassicaceae": 726, "monocotyledons": 1616, "Viruses": 308, "Aves": 987,
        "Laurasiatheria": 1236, "Rodentia": 1888, "Embryophyta": 287, "Malvaceae": 458,
        "Platyhelminthes": 424, "hsa": 1881, "Hominidae without hsa": 1748, "Drosophila": 1351,
        "Nasonia": 113, "lmi": 7,
    }  # fmt: skip
    assert {name: sizes[name] for name in expected} == expected


def test_codes_groups_and_ncbi_names_are_all_taxa():
    pair = compared("Mus musculus", "mine", groups=DEFAULTS["groups"] | {"mine": ["Aves", "Anolis", "xtr"]})
    assert [side.species for side in pair] == [("mmu",), ("aca", "gga", "tgu", "xtr")]
    assert compared("hsa", "Embryophyta").negative.species == ("ppt", "smo")
    assert "ath" in compared("hsa", "NCBI Embryophyta").negative.species


def test_the_larger_taxon_gives_up_the_smaller():
    assert compared("Rodentia", "mmu").positive == ("Rodentia without mmu", ("cgr", "rno"))


def test_an_own_file_is_dealt_with_its_opponent_alone_and_moves_no_other_taxon():
    table1 = {"taxa": ["newt"], "against": ["wet", "cel"], "also": []}
    groups = DEFAULTS["groups"] | {"wet": ["newt", "xtr"]}
    plan = read_plan(DEFAULTS | {"fasta": {"newt": "a.fa"}, "groups": groups, "table1": table1})
    assert {folder: pool.species for folder, pool in plan.own_pools.items()} == {
        "newt-wet_without_newt": ["newt", "xtr"],
        "newt-cel": ["newt", "cel"],
    }
    assert plan.dealt["cel"] == read_plan(DEFAULTS).dealt["cel"] != plan.dealt["newt-cel/cel"]
    assert math.isnan(plan.comparisons["newt-cel"].distance)


def test_distance_grows_along_the_lineage():
    others = ["Cercopithecidae", "Rodentia", "Aves", "Pisces", "Hexapoda", "Fabaceae", "Viruses"]
    distances = [compared("Hominidae", other).distance for other in others]
    assert distances == sorted(set(distances))


@pytest.mark.parametrize(
    ("first", "second", "settings", "message"),
    [
        ("has", "mmu", {}, "yousef.table1: 'has'.*did you mean 'hsa'"),
        ("hsa", "mamalia", {}, "did you mean 'Mammalia'"),
        ("hsa", "qqqqqqqq", {}, "taxonomy.tsv lists"),
        ("hsa", "mmu", {"groups": {"loop": ["loop"]}}, "yousef.groups.loop: 'loop' is no species"),
        ("hsa", "mmu", {"species": ["has"]}, "yousef.species.*did you mean 'hsa'"),
        ("hsa", "mmu", {"species": ["hsa"]}, "no species of mmu is in yousef.species"),
        ("hsa", "Homo sapiens", {}, "share hsa"),
        ("nwet", "hsa", {"fasta": {"newt": "a.fa"}}, "did you mean 'newt'"),
        ("hsa", "mmu", {"fasta": {"hsa": "a.fa"}}, "yousef.fasta: 'hsa' is also a miRBase code"),
        ("hsa", "mmu", {"fasta": {"Aves": "a.fa"}}, "yousef.fasta: 'Aves' is also"),
        ("hsa", "hsa", {}, "against itself"),
        ("Hominidae", "NCBI Hominidae", {"groups": {"Hominidae": ["hsa", "mmu"]}}, "share hsa"),
        ("a b", "a-b", {"groups": DEFAULTS["groups"] | {"a b": ["hsa"], "a-b": ["mmu"]}}, "share a folder"),
    ],
)
def test_mistakes_are_named(first, second, settings, message):
    with pytest.raises(DataError, match=message):
        compared(first, second, **settings)
