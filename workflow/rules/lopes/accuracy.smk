# Which classifiers suit which species? Figures 1 and 8, and Tables 3 and 4.

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_CLASSIFIERS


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
        code=code_of("lopes/compare_classifiers"),
        classifiers=PAPER_CLASSIFIERS,
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_classifiers.py"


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
        code=code_of("lopes/draw_ranking"),
    script:
        "../../scripts/lopes/draw_ranking.py"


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
        code=code_of("lopes/compare_classifiers"),
        classifiers=ALL_CLASSIFIERS,
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_classifiers.py"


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
        code=code_of("lopes/draw_ranking"),
    script:
        "../../scripts/lopes/draw_ranking.py"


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
        code=code_of("lopes/check_anova_assumptions"),
    script:
        "../../scripts/lopes/check_anova_assumptions.py"
