# Lopes 2016 on trial: our numbers beside the paper's, its claims, and experiments that it did not run.

CHECK_FIGURES = {
    "paper": f"{LOPES}/tables/paper_by_species.tsv",
    "controls": f"{LOPES}/tables/controls_by_species.tsv",
    "homology": f"{LOPES}/tables/homology.tsv",
    "cost": f"{BENCHMARKS}/lopes/extraction_cost.tsv",
}


rule compare_with_paper:
    """How close are our Tables 3 and 4 to the published ones?"""
    input:
        table3=rules.compare_classifiers.output.by_species,
        table4=rules.compare_classifiers.output.by_classifier,
        paper_table3=project_file("resources", "published", "lopes_table3.tsv"),
        paper_table4=project_file("resources", "published", "lopes_table4.tsv"),
        species=rules.describe_data.output.species,
    output:
        by_species=CHECK_FIGURES["paper"],
        by_classifier=f"{LOPES}/tables/paper_by_classifier.tsv",
        agreement=f"{LOPES}/tables/paper_agreement.tsv",
    log:
        f"{LOGS}/lopes/tables/paper.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("lopes/compare_with_paper"),
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_with_paper.py"


rule judge_lopes_claims:
    """Which of the paper's claims hold, on all species and on those with their own CDS?"""
    input:
        counts=expand(rules.test_classifiers.output.counts, species=SPECIES),
        importance=rules.compare_feature_importance.output.importance,
        errors=rules.attribute_errors.output.by_species,
        species=rules.describe_data.output.species,
    output:
        claims=f"{LOPES}/tables/claims.tsv",
    log:
        f"{LOGS}/lopes/tables/claims.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("lopes/judge_lopes_claims"),
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/judge_lopes_claims.py"


rule run_controls:
    """How well do trivial features, permuted labels and equally filtered classes do in one species?"""
    input:
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
    output:
        results=f"{LOPES}/controls/{{species}}.tsv",
    log:
        f"{LOGS}/lopes/controls/{{species}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=800, runtime=5),
    params:
        code=code_of("lopes/run_controls"),
        filters=config["pseudo_hairpins"]["filters"],
        seed=config["seed"],
    script:
        "../../scripts/lopes/run_controls.py"


rule summarise_controls:
    """What do the controls give over all species?"""
    input:
        results=expand(rules.run_controls.output.results, species=SPECIES),
        species=rules.describe_data.output.species,
    output:
        by_species=CHECK_FIGURES["controls"],
        overall=f"{LOPES}/tables/controls.tsv",
    log:
        f"{LOGS}/lopes/tables/controls.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("lopes/summarise_controls"),
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/summarise_controls.py"


rule remove_homologues:
    """How much of the transfer between species is homology?"""
    input:
        samples=expand(rules.draw_hairpins.output.samples, species=SPECIES),
        predictions=expand(rules.test_classifiers.output.predictions, species=SPECIES),
        species=rules.describe_data.output.species,
    output:
        homology=CHECK_FIGURES["homology"],
    log:
        f"{LOGS}/lopes/tables/homology.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
        code=code_of("lopes/remove_homologues"),
        similarity=config["redundancy"]["similarity"],
    script:
        "../../scripts/lopes/remove_homologues.py"


rule measure_costs:
    """What accuracy does each feature set buy for its computing time? Times vary, so it is a benchmark."""
    input:
        hairpins=expand(rules.draw_hairpins.output.hairpins, species=SPECIES),
        accuracy=rules.compare_ensembles.output.by_classifier,
        motifs=MOTIF_FILE,
    output:
        costs=CHECK_FIGURES["cost"],
    log:
        f"{LOGS}/lopes/extraction_cost.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
        code=code_of("lopes/measure_costs"),
        shuffles=config["lopes"]["shuffles"],
        seed=config["seed"],
    script:
        "../../scripts/lopes/measure_costs.py"


rule draw_check:
    """The figure of one of the experiments above."""
    input:
        table=lookup("{figure}", within=CHECK_FIGURES),
        species=rules.describe_data.output.species,
    output:
        multiext(f"{LOPES}/figures/{{figure}}", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/{{figure}}.log",
    wildcard_constraints:
        figure="|".join(CHECK_FIGURES),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("lopes/draw_check"),
        featured=config["lopes"]["featured_classifiers"],
    script:
        "../../scripts/lopes/draw_check.py"


rule compare_shuffle_counts:
    """Would more shuffles change one species' features or accuracy?"""
    input:
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
    output:
        comparison=f"{LOPES}/tables/shuffle_check/{{species}}.tsv",
    log:
        f"{LOGS}/lopes/tables/shuffle_check/{{species}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=120),
    params:
        code=code_of("lopes/compare_shuffle_counts"),
        shuffles=config["lopes"]["shuffle_check"]["shuffles"],
        seed=config["seed"],
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_shuffle_counts.py"


rule lopes_shuffle_check:
    """The study's number of shuffles against a larger one, on a few species. No other rule asks for this."""
    input:
        expand(
            rules.compare_shuffle_counts.output.comparison,
            species=config["lopes"]["shuffle_check"]["species"],
        ),
