# From sources to each species' hairpins and samples, and the tables that describe them.

from crossmir.studies.lopes.data.sources import cds_source, positives_source
from crossmir.studies.lopes.data.reserved import RESERVED_FILES
from crossmir.studies.lopes.data.species import read_species

LOPES = f"{RESULTS}/lopes"
SPECIES_TABLE = read_species(config)
SPECIES = [code for code in SPECIES_TABLE if code in (config["lopes"]["species"] or SPECIES_TABLE)]
SPECIES_FILES = {
    code: {
        "positives": source_file(positives_source(species), optional=code not in SPECIES),
        "cds": source_file(cds_source(species), optional=code not in SPECIES),
    }
    for code, species in SPECIES_TABLE.items()
}


rule draw_hairpins:
    """Make one species' non-redundant real and pseudo hairpins, and its training and test samples."""
    input:
        unpack(lambda wildcards: SPECIES_FILES[wildcards.species]),
        reserved=RESERVED_FILES,
    output:
        hairpins=f"{LOPES}/data/{{species}}/hairpins.tsv",
        samples=f"{LOPES}/data/{{species}}/samples.tsv",
        positives=f"{LOPES}/data/{{species}}/positive_counts.tsv",
        negatives=f"{LOPES}/data/{{species}}/negative_counts.tsv",
    log:
        f"{LOGS}/lopes/data/{{species}}.log",
    wildcard_constraints:
        species="|".join(SPECIES_TABLE),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        code=code_of("lopes/draw_hairpins"),
        # Without its labels, so that renaming or regrouping a species refits nothing.
        species=lambda wildcards: SPECIES_TABLE[wildcards.species]._replace(name="", group="", kingdom=""),
        stamps=lambda wildcards: stamps_of(SPECIES_FILES[wildcards.species].values()),
        seed=config["seed"],
        redundancy=config["redundancy"],
        pseudo_hairpins=config["pseudo_hairpins"],
        splits={
            key: config["lopes"][key] for key in ("repetitions", "train_size", "test_size", "min_train_size")
        },
    script:
        "../../scripts/lopes/draw_hairpins.py"


rule describe_data:
    """Tabulate the study's species, positives and negatives (Additional files 1 and 2)."""
    input:
        positives=expand(rules.draw_hairpins.output.positives, species=SPECIES),
        negatives=expand(rules.draw_hairpins.output.negatives, species=SPECIES),
        # The tables name their sources, which this one explains.
        sources=SOURCES,
    output:
        species=f"{LOPES}/species.tsv",
        positives=f"{LOPES}/tables/positives.tsv",
        negatives=f"{LOPES}/tables/negatives.tsv",
    log:
        f"{LOGS}/lopes/species.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("lopes/describe_data"),
        species=[SPECIES_TABLE[code] for code in SPECIES],
        train_size=config["lopes"]["train_size"],
    script:
        "../../scripts/lopes/describe_data.py"
