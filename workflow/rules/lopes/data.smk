# From sources to each species' hairpins and samples, and the tables that describe them.

from crossmir.studies.lopes.data.sources import cds_source, positives_source
from crossmir.studies.lopes.data.reserved import RESERVED_FILES
from crossmir.studies.lopes.data.species import read_species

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
        hairpins="<results>/lopes/data/{species}/hairpins.tsv",
        samples="<results>/lopes/data/{species}/samples.tsv",
        positives="<results>/lopes/data/{species}/positive_counts.tsv",
        negatives="<results>/lopes/data/{species}/negative_counts.tsv",
    log:
        "<logs>/lopes/data/{species}.log",
    wildcard_constraints:
        species="|".join(SPECIES_TABLE),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        # Without its labels, so that renaming or regrouping a species refits nothing.
        species=lambda wildcards: SPECIES_TABLE[wildcards.species]._replace(name="", group="", kingdom=""),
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
        sources=rules.record_sources.output.table,
    output:
        species="<results>/lopes/species.tsv",
        positives="<results>/lopes/tables/positives.tsv",
        negatives="<results>/lopes/tables/negatives.tsv",
    log:
        "<logs>/lopes/species.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        species=[SPECIES_TABLE[code] for code in SPECIES],
        train_size=config["lopes"]["train_size"],
    script:
        "../../scripts/lopes/describe_data.py"


rule lopes_species:
    input:
        reported(
            LOPES,
            section="1. Data",
            title="Species",
            caption="lopes_species.rst",
            show=["lopes/species.tsv"],
        ),


rule lopes_positives:
    input:
        reported(
            LOPES,
            section="1. Data",
            title="Real precursors",
            caption="lopes_positives.rst",
            show=["lopes/tables/positives.tsv"],
        ),


rule lopes_negatives:
    input:
        reported(
            LOPES,
            section="1. Data",
            title="Pseudo hairpins",
            caption="lopes_negatives.rst",
            show=["lopes/tables/negatives.tsv"],
        ),
