# Do the learners fail on the same hairpins? Figures 6 and 7.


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
        code=code_of("lopes/attribute_errors"),
    script:
        "../../scripts/lopes/attribute_errors.py"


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
        code=code_of("lopes/draw_error_shares"),
    script:
        "../../scripts/lopes/draw_error_shares.py"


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
        code=code_of("lopes/draw_error_venns"),
    script:
        "../../scripts/lopes/draw_error_venns.py"
