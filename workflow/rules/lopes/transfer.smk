# Which species train good classifiers for which others? Figures 2, 3 and S1.

from crossmir.studies.lopes.classifiers import ENSEMBLES, PAPER_CLASSIFIERS

# The column that colours each heat map of training species against test species.
TRANSFER_FIGURES = {"fig2": "train_species_cluster", "fig3": "test_species_cluster", "figS1": "accuracy"}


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
        code=code_of("lopes/compare_training_species"),
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_training_species.py"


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
        code=code_of("lopes/draw_transfer"),
        classifiers=config["lopes"]["featured_classifiers"],
        value=lookup("{figure}", within=TRANSFER_FIGURES),
    script:
        "../../scripts/lopes/draw_transfer.py"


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
        code=code_of("lopes/draw_transfer"),
        classifiers=["{classifier}"],
        value=lookup("{figure}", within=TRANSFER_FIGURES),
    script:
        "../../scripts/lopes/draw_transfer.py"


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
        code=code_of("lopes/draw_kinship"),
    script:
        "../../scripts/lopes/draw_kinship.py"


rule lopes_panels:
    """Figures 2 and 3 for each of the paper's 24 classifiers and the 8 ensembles, a file each."""
    input:
        expand(
            rules.draw_transfer_panel.output.png,
            figure=["fig2", "fig3"],
            classifier=PAPER_CLASSIFIERS + ENSEMBLES,
        ),
