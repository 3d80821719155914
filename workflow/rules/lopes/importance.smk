# Do the same features matter in all species? Figures 4 and 5.


rule compare_feature_importance:
    """Do the same features matter in all species? For Figures 4 and 5."""
    input:
        forests=expand("<results>/lopes/importance/{species}.tsv", species=SPECIES),
        species="<results>/lopes/species.tsv",
    output:
        importance="<results>/lopes/tables/importance.tsv",
        ranking="<results>/lopes/tables/importance_ranking.tsv",
        correlation="<results>/lopes/tables/importance_correlation.tsv",
    log:
        "<logs>/lopes/tables/importance.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    script:
        "../../scripts/lopes/compare_feature_importance.py"


# Figure 4: the correlation of feature importance between species.
use rule draw_classifier_ranking as draw_importance_correlation with:
    input:
        correlation=rules.compare_feature_importance.output.correlation,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/fig4",
    params:
        draw="crossmir.studies.lopes.figures.feature_importance:draw_importance_correlation",


# Figure 5: the thirty leading features' importance in each species.
use rule draw_classifier_ranking as draw_importance with:
    input:
        importance=rules.compare_feature_importance.output.importance,
        ranking=rules.compare_feature_importance.output.ranking,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/fig5",
    params:
        draw="crossmir.studies.lopes.figures.feature_importance:draw_importance",


rule lopes_fig4:
    input:
        reported(
            LOPES,
            section="4. Feature importance",
            title="Figure 4. Agreement between species",
            caption="lopes_fig4.rst",
            show=["lopes/figures/fig4.png"],
            link=["lopes/figures/fig4.pdf", "lopes/tables/importance_correlation.tsv"],
        ),


rule lopes_fig5:
    input:
        reported(
            LOPES,
            section="4. Feature importance",
            title="Figure 5. Leading features",
            caption="lopes_fig5.rst",
            show=["lopes/figures/fig5.png"],
            link=[
                "lopes/figures/fig5.pdf",
                "lopes/tables/importance.tsv",
                "lopes/tables/importance_ranking.tsv",
            ],
        ),
