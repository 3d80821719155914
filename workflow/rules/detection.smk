# The experiments of Lopes 2016, from predictions to tables, and their figures.

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, ENSEMBLES, PAPER_CLASSIFIERS

# The column that colours each heat map of training species against test species.
TRANSFER_FIGURES = {"fig2": "train_species_cluster", "fig3": "test_species_cluster", "figS1": "accuracy"}


rule compare_classifiers:
    """Which of the 24 classifiers suit which species? ANOVA 1, for Figure 1 and Tables 3 and 4."""
    input:
        counts=expand(f"{LOPES}/counts/{{species}}.parquet", species=SPECIES),
        species=f"{LOPES}/species.tsv",
    output:
        anova=f"{LOPES}/tables/own_species_anova.tsv",
        clusters=f"{LOPES}/tables/own_species_clusters.tsv",
        by_species=f"{LOPES}/tables/table3.tsv",
        by_classifier=f"{LOPES}/tables/table4.tsv",
        ranking=f"{LOPES}/tables/own_species_ranking.tsv",
    log:
        f"{LOGS}/lopes/tables/own_species.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("compare_classifiers"),
        classifiers=PAPER_CLASSIFIERS,
        alpha=config["lopes"]["alpha"],
    script:
        "../scripts/compare_classifiers.py"


rule compare_ensembles:
    """Do ensembles suit more species than single classifiers? ANOVA 1 on all 44, for Figure 8."""
    input:
        counts=expand(f"{LOPES}/counts/{{species}}.parquet", species=SPECIES),
        species=f"{LOPES}/species.tsv",
    output:
        anova=f"{LOPES}/tables/all_models_anova.tsv",
        clusters=f"{LOPES}/tables/all_models_clusters.tsv",
        by_species=f"{LOPES}/tables/all_models_by_species.tsv",
        by_classifier=f"{LOPES}/tables/all_models_by_classifier.tsv",
        ranking=f"{LOPES}/tables/all_models_ranking.tsv",
    log:
        f"{LOGS}/lopes/tables/all_models.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("compare_classifiers"),
        classifiers=ALL_CLASSIFIERS,
        alpha=config["lopes"]["alpha"],
    script:
        "../scripts/compare_classifiers.py"


rule compare_training_species:
    """Which species train good classifiers for which others? ANOVA 2 for each classifier and ensemble."""
    input:
        counts=expand(f"{LOPES}/counts/{{species}}.parquet", species=SPECIES),
        species=f"{LOPES}/species.tsv",
    output:
        anova=f"{LOPES}/tables/cross_species_anova.tsv",
        clusters=f"{LOPES}/tables/cross_species_clusters.tsv",
        main_effects=f"{LOPES}/tables/cross_species_main_effects.tsv",
        kinship=f"{LOPES}/tables/cross_species_kinship.tsv",
    log:
        f"{LOGS}/lopes/tables/cross_species.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("compare_training_species"),
        alpha=config["lopes"]["alpha"],
    script:
        "../scripts/compare_training_species.py"


rule check_anova_assumptions:
    """Are the residuals of the ANOVAs normal, equally spread and independent?"""
    input:
        counts=expand(f"{LOPES}/counts/{{species}}.parquet", species=SPECIES),
        species=f"{LOPES}/species.tsv",
    output:
        diagnostics=f"{LOPES}/tables/anova_diagnostics.tsv",
    log:
        f"{LOGS}/lopes/tables/anova_diagnostics.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("check_anova_assumptions"),
    script:
        "../scripts/check_anova_assumptions.py"


rule compare_feature_importance:
    """Do the same features matter in all species? For Figures 4 and 5."""
    input:
        forests=expand(f"{LOPES}/importance/{{species}}.tsv", species=SPECIES),
        species=f"{LOPES}/species.tsv",
    output:
        importance=f"{LOPES}/tables/importance.tsv",
        ranking=f"{LOPES}/tables/importance_ranking.tsv",
        correlation=f"{LOPES}/tables/importance_correlation.tsv",
    log:
        f"{LOGS}/lopes/tables/importance.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("compare_feature_importance"),
    script:
        "../scripts/compare_feature_importance.py"


rule attribute_errors:
    """Do the three learners fail on the same hairpins? For Figures 6 and 7."""
    input:
        predictions=expand(f"{LOPES}/predictions/{{species}}.parquet", species=SPECIES),
        species=f"{LOPES}/species.tsv",
    output:
        by_species=f"{LOPES}/tables/errors_by_species.tsv",
        pooled=f"{LOPES}/tables/errors_pooled.tsv",
    log:
        f"{LOGS}/lopes/tables/errors.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("attribute_errors"),
    script:
        "../scripts/attribute_errors.py"


rule draw_classifier_ranking:
    """Figure 1: in how many species each of the 24 classifiers reaches each accuracy cluster."""
    input:
        ranking=rules.compare_classifiers.output.ranking,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/fig1", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/fig1.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_ranking"),
    script:
        "../scripts/draw_ranking.py"


rule draw_ensemble_ranking:
    """Figure 8: the same for all 44 classifiers."""
    input:
        ranking=rules.compare_ensembles.output.ranking,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/fig8", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/fig8.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_ranking"),
    script:
        "../scripts/draw_ranking.py"


rule draw_transfer:
    """Figures 2, 3 and S1: training species against test species, for the featured classifiers."""
    input:
        pairs=rules.compare_training_species.output.clusters,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/{{figure}}", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/{{figure}}.log",
    wildcard_constraints:
        figure="|".join(TRANSFER_FIGURES),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_transfer"),
        classifiers=config["lopes"]["featured_classifiers"],
        value=lookup("{figure}", within=TRANSFER_FIGURES),
    script:
        "../scripts/draw_transfer.py"


rule draw_transfer_panel:
    """One panel of Figure 2, 3 or S1, for any classifier or ensemble."""
    input:
        pairs=rules.compare_training_species.output.clusters,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/panels/{{figure}}_{{classifier}}", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/panels/{{figure}}_{{classifier}}.log",
    wildcard_constraints:
        figure="|".join(TRANSFER_FIGURES),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_transfer"),
        classifiers=["{classifier}"],
        value=lookup("{figure}", within=TRANSFER_FIGURES),
    script:
        "../scripts/draw_transfer.py"


rule draw_kinship:
    """Accuracy by the kinship of training and test species, for classifiers and ensembles."""
    input:
        kinship=rules.compare_training_species.output.kinship,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/kinship", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/kinship.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_kinship"),
    script:
        "../scripts/draw_kinship.py"


rule draw_importance_correlation:
    """Figure 4: the correlation of feature importance between species."""
    input:
        correlation=rules.compare_feature_importance.output.correlation,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/fig4", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/fig4.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_importance_correlation"),
    script:
        "../scripts/draw_importance_correlation.py"


rule draw_importance:
    """Figure 5: the thirty leading features' importance in each species."""
    input:
        importance=rules.compare_feature_importance.output.importance,
        ranking=rules.compare_feature_importance.output.ranking,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/fig5", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/fig5.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_importance"),
    script:
        "../scripts/draw_importance.py"


rule draw_error_shares:
    """Figure 6: how each species' errors divide among the learners."""
    input:
        errors=rules.attribute_errors.output.by_species,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/fig6", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/fig6.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_error_shares"),
    script:
        "../scripts/draw_error_shares.py"


rule draw_error_venns:
    """Figure 7: the learners' errors over all species, as Venn diagrams."""
    input:
        pooled=rules.attribute_errors.output.pooled,
        species=f"{LOPES}/species.tsv",
    output:
        multiext(f"{LOPES}/figures/fig7", png=".png", pdf=".pdf"),
    log:
        f"{LOGS}/lopes/figures/fig7.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        code=code_of("draw_error_venns"),
    script:
        "../scripts/draw_error_venns.py"


rule lopes_panels:
    """Figures 2 and 3 for each of the paper's 24 classifiers and the 8 ensembles, a file each."""
    input:
        expand(
            rules.draw_transfer_panel.output.png,
            figure=["fig2", "fig3"],
            classifier=PAPER_CLASSIFIERS + ENSEMBLES,
        ),
