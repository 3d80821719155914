# Do the same features matter in all species? Figures 4 and 5.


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
        code=code_of("lopes/compare_feature_importance"),
    script:
        "../../scripts/lopes/compare_feature_importance.py"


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
        code=code_of("lopes/draw_importance_correlation"),
    script:
        "../../scripts/lopes/draw_importance_correlation.py"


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
        code=code_of("lopes/draw_importance"),
    script:
        "../../scripts/lopes/draw_importance.py"
