# How do a user's own methods fare beside the paper's classifiers? No rule of the paper reads these results.

from crossmir.datasets.catalogue import users_file
from crossmir.features.sets import MOTIF_FILE
from crossmir.studies.fingerprints import code_fingerprint, package_versions
from crossmir.studies.lopes.methods.declared import SEQUENCE, Learned, Scored, methods_of

LEARNED, SCORED = methods_of(config, Learned), methods_of(config, Scored)
# Optional, because the paper's tables wait for the run's sources.tsv. The study's own lists them.
SCORE_TABLES = {
    name: source_file(users_file("scores.tsv", method.scores), optional=True)
    for name, method in SCORED.items()
}
ALL_SAMPLES = expand(rules.draw_hairpins.output.samples, species=SPECIES)


rule lopes_hairpins:
    """Write the study's hairpins and splits as FASTA, for outside tools to score or to train on."""
    input:
        samples=ALL_SAMPLES,
    output:
        fasta="<results>/lopes/hairpins/all.fa",
        splits="<results>/lopes/hairpins/splits.tsv",
        repetitions=directory("<results>/lopes/hairpins/repetitions"),
    log:
        "<logs>/lopes/hairpins.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        species=SPECIES,
    script:
        "../../scripts/lopes/export_hairpins.py"


rule fit_method:
    """Fit an added learner on each species' training sample of one repetition, and test it on all species."""
    input:
        samples=ALL_SAMPLES,
        features=method_features,
        motifs=MOTIF_FILE,
    output:
        scores="<results>/lopes/methods/{method}/{repetition}/scores.parquet",
        measures="<results>/lopes/methods/{method}/{repetition}/measures.parquet",
    log:
        "<logs>/lopes/methods/{method}/{repetition}.log",
    wildcard_constraints:
        method="[^/]+",
        repetition=r"\d+",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=60),
    params:
        method=lambda wildcards: LEARNED[wildcards.method],
        learner_fingerprint=learner_fingerprint,
        species=SPECIES,
        seed=config["seed"],
    script:
        "../../scripts/lopes/fit_method.py"


rule apply_scores:
    """Set an outside tool's scores on the study's test samples, and turn them into calls."""
    input:
        samples=ALL_SAMPLES,
        table=lambda wildcards: SCORE_TABLES[wildcards.method],
    output:
        scores="<results>/lopes/methods/{method}/scores.parquet",
        measures="<results>/lopes/methods/{method}/measures.parquet",
    log:
        "<logs>/lopes/methods/{method}.log",
    wildcard_constraints:
        method="[^/]+",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=15),
    params:
        method=lambda wildcards: SCORED[wildcards.method],
        species=SPECIES,
    script:
        "../../scripts/lopes/apply_scores.py"


rule compare_methods:
    """How does each method compare with the baseline, within and across species?"""
    input:
        scored=expand(rules.apply_scores.output.measures, method=SCORED),
        learned=expand(
            rules.fit_method.output.measures,
            method=LEARNED,
            repetition=range(1, config["lopes"]["repetitions"] + 1),
        ),
        paper=expand(rules.test_classifiers.output.measures, species=SPECIES),
        species=rules.describe_data.output.species,
    output:
        methods="<results>/lopes/tables/methods.tsv",
        by_species="<results>/lopes/tables/methods_by_species.tsv",
    log:
        "<logs>/lopes/tables/methods.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=5),
    params:
        added=[*LEARNED, *SCORED],
        baseline=config["lopes"]["baseline"],
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_methods.py"


use rule draw_classifier_ranking as draw_methods with:
    input:
        methods=rules.compare_methods.output.methods,
        species=rules.describe_data.output.species,
    pathvars:
        figure="lopes/figures/methods",
    params:
        draw="crossmir.studies.lopes.figures.methods:draw_methods",


rule lopes_methods:
    input:
        reported(
            LOPES,
            section="9. Added methods",
            title="Added methods beside the 44 classifiers",
            caption="lopes_methods.rst",
            show=["lopes/figures/methods.png"],
            link=[
                "lopes/figures/methods.pdf",
                "lopes/tables/methods.tsv",
                "lopes/tables/methods_by_species.tsv",
            ],
            optional=not config["lopes"]["methods"],
            sources=SCORE_TABLES.values(),
        ),
