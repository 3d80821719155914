# Lopes 2016 on trial: our numbers beside the paper's, its claims, and experiments that it did not run.

CHECK_FIGURES = {
    "paper": "<results>/lopes/tables/paper_by_species.tsv",
    "controls": "<results>/lopes/tables/controls_by_species.tsv",
    "homology": "<results>/lopes/tables/homology.tsv",
    "cost": "<results>/benchmarks/lopes/extraction_cost.tsv",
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
        by_classifier="<results>/lopes/tables/paper_by_classifier.tsv",
        agreement="<results>/lopes/tables/paper_agreement.tsv",
    log:
        "<logs>/lopes/tables/paper.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_with_paper.py"


rule judge_lopes_claims:
    """Which of the paper's claims hold, on all species and on those with their own CDS?"""
    input:
        counts=expand(rules.test_classifiers.output.counts, species=SPECIES),
        importance=rules.compare_feature_importance.output.importance,
        errors=rules.attribute_errors.output.by_species,
        tree=ANIMAL_TREE,
        species=rules.describe_data.output.species,
    output:
        claims="<results>/lopes/tables/claims.tsv",
    log:
        "<logs>/lopes/tables/claims.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/judge_lopes_claims.py"


rule run_controls:
    """How well do trivial features, permuted labels and equally filtered classes do in one species?"""
    input:
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
    output:
        results="<results>/lopes/controls/{species}.tsv",
    log:
        "<logs>/lopes/controls/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=800, runtime=5),
    params:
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
        overall="<results>/lopes/tables/controls.tsv",
    log:
        "<logs>/lopes/tables/controls.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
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
        "<logs>/lopes/tables/homology.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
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
        "<logs>/lopes/extraction_cost.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
        shuffles=config["lopes"]["shuffles"],
        seed=config["seed"],
    script:
        "../../scripts/lopes/measure_costs.py"


# The figure of one of the experiments above.
use rule draw_classifier_ranking as draw_check with:
    input:
        table=lookup("{figure}", within=CHECK_FIGURES),
        species=rules.describe_data.output.species,
    output:
        multiext("<results>/lopes/figures/{figure}", png=".png", pdf=".pdf"),
    log:
        "<logs>/lopes/figures/{figure}.log",
    wildcard_constraints:
        figure="|".join(CHECK_FIGURES),
    params:
        draw="crossmir.studies.lopes.figures.checks:draw_check",
        options=lambda wildcards: {
            "name": wildcards.figure,
            "featured": config["lopes"]["featured_classifiers"],
        },


rule compare_shuffle_counts:
    """Would more shuffles change one species' features or accuracy?"""
    input:
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
    output:
        comparison="<results>/lopes/tables/shuffle_check/{species}.tsv",
    log:
        "<logs>/lopes/tables/shuffle_check/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=120),
    params:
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


rule lopes_paper:
    input:
        reported(
            LOPES,
            section="7. Beside the paper",
            title="Accuracy, ours and published",
            caption="lopes_paper.rst",
            show=["lopes/figures/paper.png", "lopes/tables/paper_agreement.tsv"],
            link=[
                "lopes/figures/paper.pdf",
                "lopes/tables/paper_by_species.tsv",
                "lopes/tables/paper_by_classifier.tsv",
            ],
        ),


rule lopes_claims:
    input:
        reported(
            LOPES,
            section="7. Beside the paper",
            title="The paper's claims",
            caption="lopes_claims.rst",
            show=["lopes/tables/claims.tsv"],
        ),


rule lopes_controls:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Controls",
            caption="lopes_controls.rst",
            show=["lopes/figures/controls.png", "lopes/tables/controls.tsv"],
            link=["lopes/figures/controls.pdf", "lopes/tables/controls_by_species.tsv"],
        ),


rule lopes_homology:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Transfer without homologues",
            caption="lopes_homology.rst",
            show=["lopes/figures/homology.png"],
            link=["lopes/figures/homology.pdf", "lopes/tables/homology.tsv"],
        ),


rule lopes_cost:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Accuracy against cost",
            caption="lopes_cost.rst",
            show=["lopes/figures/cost.png"],
            link=["lopes/figures/cost.pdf", "benchmarks/lopes/extraction_cost.tsv"],
        ),


rule lopes_diagnostics:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Residuals of the ANOVAs",
            caption="lopes_diagnostics.rst",
            show=["lopes/tables/anova_diagnostics.tsv"],
        ),
