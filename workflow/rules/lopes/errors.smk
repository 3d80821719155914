# Do the learners fail on the same hairpins? Figures 6 and 7.


rule attribute_errors:
    """Do the three learners fail on the same hairpins? For Figures 6 and 7."""
    input:
        predictions=expand("<results>/lopes/predictions/{species}.parquet", species=SPECIES),
        species="<results>/lopes/species.tsv",
    output:
        by_species="<results>/lopes/tables/errors_by_species.tsv",
        pooled="<results>/lopes/tables/errors_pooled.tsv",
    log:
        "<logs>/lopes/tables/errors.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    script:
        "../../scripts/lopes/attribute_errors.py"


# Figure 6: how each species' errors divide among the learners.
use rule draw_classifier_ranking as draw_error_shares with:
    input:
        errors=rules.attribute_errors.output.by_species,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/fig6",
    params:
        draw="crossmir.studies.lopes.figures.shared_errors:draw_error_shares",


# Figure 7: the learners' errors over all species, as Venn diagrams.
use rule draw_classifier_ranking as draw_error_venns with:
    input:
        pooled=rules.attribute_errors.output.pooled,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/fig7",
    params:
        draw="crossmir.studies.lopes.figures.shared_errors:draw_error_venns",


rule lopes_fig6:
    input:
        reported(
            LOPES,
            section="5. Errors of the learners",
            title="Figure 6. Errors by species",
            caption="lopes_fig6.rst",
            show=["lopes/figures/fig6.png"],
            link=["lopes/figures/fig6.pdf", "lopes/tables/errors_by_species.tsv"],
        ),


rule lopes_fig7:
    input:
        reported(
            LOPES,
            section="5. Errors of the learners",
            title="Figure 7. Errors over all species",
            caption="lopes_fig7.rst",
            show=["lopes/figures/fig7.png"],
            link=["lopes/figures/fig7.pdf", "lopes/tables/errors_pooled.tsv"],
        ),
