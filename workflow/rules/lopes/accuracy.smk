# Which classifiers suit which species? Figures 1 and 8, and Tables 3 and 4.

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_CLASSIFIERS


rule compare_classifiers:
    """Which of the 24 classifiers suit which species? ANOVA 1, for Figure 1 and Tables 3 and 4."""
    input:
        counts=expand("<results>/lopes/counts/{species}.parquet", species=SPECIES),
        species="<results>/lopes/species.tsv",
    output:
        anova="<results>/lopes/tables/own_species_anova.tsv",
        clusters="<results>/lopes/tables/own_species_clusters.tsv",
        by_species="<results>/lopes/tables/table3.tsv",
        by_classifier="<results>/lopes/tables/table4.tsv",
        ranking="<results>/lopes/tables/own_species_ranking.tsv",
    log:
        "<logs>/lopes/tables/own_species.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        classifiers=PAPER_CLASSIFIERS,
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_classifiers.py"


rule draw_classifier_ranking:
    """Figure 1: in how many species each classifier reaches each cluster. Other figures reuse this rule."""
    input:
        ranking=rules.compare_classifiers.output.ranking,
        species="<results>/lopes/species.tsv",
    output:
        multiext("<results>/<figure>", png=".png", pdf=".pdf"),
    log:
        "<logs>/<figure>.log",
    pathvars:
        figure="lopes/figures/fig1",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        draw="crossmir.studies.lopes.figures.rankings:draw_ranking",
        options={},
    script:
        DRAW_FIGURE


# Do ensembles suit more species than single classifiers? ANOVA 1 on all 44, for Figure 8.
use rule compare_classifiers as compare_ensembles with:
    output:
        anova="<results>/lopes/tables/all_models_anova.tsv",
        clusters="<results>/lopes/tables/all_models_clusters.tsv",
        by_species="<results>/lopes/tables/all_models_by_species.tsv",
        by_classifier="<results>/lopes/tables/all_models_by_classifier.tsv",
        ranking="<results>/lopes/tables/all_models_ranking.tsv",
    log:
        "<logs>/lopes/tables/all_models.log",
    params:
        classifiers=ALL_CLASSIFIERS,


# Figure 8: the same for all 44 classifiers.
use rule draw_classifier_ranking as draw_ensemble_ranking with:
    input:
        ranking=rules.compare_ensembles.output.ranking,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/fig8",


rule check_anova_assumptions:
    """Are the residuals of the ANOVAs normal, equally spread and independent?"""
    input:
        counts=expand("<results>/lopes/counts/{species}.parquet", species=SPECIES),
        species="<results>/lopes/species.tsv",
    output:
        diagnostics="<results>/lopes/tables/anova_diagnostics.tsv",
    log:
        "<logs>/lopes/tables/anova_diagnostics.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    script:
        "../../scripts/lopes/check_anova_assumptions.py"


rule lopes_anova1:
    input:
        reported(
            LOPES,
            section="2. Classifiers within species",
            title="ANOVA 1: classifier by species",
            caption="lopes_anova1.rst",
            show=["lopes/tables/own_species_anova.tsv"],
        ),


rule lopes_fig1:
    input:
        reported(
            LOPES,
            section="2. Classifiers within species",
            title="Figure 1. Ranking of the 24 classifiers",
            caption="lopes_fig1.rst",
            show=["lopes/figures/fig1.png"],
            link=[
                "lopes/figures/fig1.pdf",
                "lopes/tables/own_species_ranking.tsv",
                "lopes/tables/own_species_clusters.tsv",
            ],
        ),


rule lopes_table3:
    input:
        reported(
            LOPES,
            section="2. Classifiers within species",
            title="Table 3. Accuracy by species",
            caption="lopes_table3.rst",
            show=["lopes/tables/table3.tsv"],
        ),


rule lopes_table4:
    input:
        reported(
            LOPES,
            section="2. Classifiers within species",
            title="Table 4. Accuracy by classifier",
            caption="lopes_table4.rst",
            show=["lopes/tables/table4.tsv"],
        ),


rule lopes_fig8:
    input:
        reported(
            LOPES,
            section="6. Ensembles",
            title="Figure 8. Ranking of all 44 classifiers",
            caption="lopes_fig8.rst",
            show=["lopes/figures/fig8.png", "lopes/tables/all_models_anova.tsv"],
            link=[
                "lopes/figures/fig8.pdf",
                "lopes/tables/all_models_ranking.tsv",
                "lopes/tables/all_models_clusters.tsv",
                "lopes/tables/all_models_by_species.tsv",
                "lopes/tables/all_models_by_classifier.tsv",
            ],
        ),
