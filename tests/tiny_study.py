"""The whole default workflow at a tiny size, for tests that need a real run."""

import yaml

from crossmir.paths import project_file

TINY = {
    "name": "tiny",
    "pseudo_hairpins": {"count": 60, "minimum": 30},
    "lopes": {"species": ["dme", "dre"], "repetitions": 2, "train_size": 20, "test_size": 10, "shuffles": 4},
    "yousef": {
        "species": ["ppa", "tni", "cbr"],
        "rounds": 5,
        "trees": 10,
        "motifs": {"count": 2},
        **{name: {"taxa": ["ppa"], "against": ["cbr"]} for name in ("table1", "table2", "table3", "fig2")},
        "null_taxon": "tni",
        "all_pairs": {"min_hairpins": 50, "rounds": 2},
    },
}


def tiny_options(folder, project=None):
    """Write the config into a working folder, and give Snakemake's options for it."""
    project = project or project_file()
    (folder / "tiny.yaml").write_text(yaml.safe_dump(TINY))
    return ["--snakefile", project / "Snakefile", "--configfile", project / "config/quick.yaml", "tiny.yaml"]


def tables(folder, name="tiny"):
    """The bytes of a run's tables, except those of timings."""
    results = folder / "results" / name
    files = (file for file in results.rglob("*.tsv") if "benchmarks" not in file.relative_to(results).parts)
    return {str(file.relative_to(results)): file.read_bytes() for file in files}
