# Which species train good classifiers for which others? Figures 2, 3 and S1.

from crossmir.studies.lopes.classifiers import ENSEMBLES, PAPER_CLASSIFIERS
from crossmir.studies.lopes.distance import ANIMAL_TREE

# The column that colours each heat map of training species against test species.
TRANSFER_FIGURES = {"fig2": "train_species_cluster", "fig3": "test_species_cluster", "figS1": "accuracy"}


rule compare_training_species:
    """Which species train good classifiers for which others? ANOVA 2 for each classifier and ensemble."""
    input:
        counts=expand("<results>/lopes/counts/{species}.parquet", species=SPECIES),
        species="<results>/lopes/species.tsv",
    output:
        anova="<results>/lopes/tables/cross_species_anova.tsv",
        clusters="<results>/lopes/tables/cross_species_clusters.tsv",
        main_effects="<results>/lopes/tables/cross_species_main_effects.tsv",
        kinship="<results>/lopes/tables/cross_species_kinship.tsv",
    log:
        "<logs>/lopes/tables/cross_species.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_training_species.py"


# Figures 2, 3 and S1: training species against test species, for the featured classifiers.
use rule draw_classifier_ranking as draw_transfer with:
    input:
        pairs=rules.compare_training_species.output.clusters,
        species="<results>/lopes/species.tsv",
    output:
        multiext("<results>/lopes/figures/{figure}", png=".png", pdf=".pdf"),
    log:
        "<logs>/lopes/figures/{figure}.log",
    wildcard_constraints:
        figure="|".join(TRANSFER_FIGURES),
    params:
        draw="crossmir.studies.lopes.figures.transfer:draw_transfer",
        options=lambda wildcards: {
            "classifiers": config["lopes"]["featured_classifiers"],
            "value": TRANSFER_FIGURES[wildcards.figure],
        },


# One panel of Figure 2, 3 or S1, for any classifier or ensemble.
use rule draw_classifier_ranking as draw_transfer_panel with:
    input:
        pairs=rules.compare_training_species.output.clusters,
        species="<results>/lopes/species.tsv",
    output:
        multiext("<results>/lopes/figures/panels/{figure}_{classifier}", png=".png", pdf=".pdf"),
    log:
        "<logs>/lopes/figures/panels/{figure}_{classifier}.log",
    wildcard_constraints:
        figure="|".join(TRANSFER_FIGURES),
    params:
        draw="crossmir.studies.lopes.figures.transfer:draw_transfer",
        options=lambda wildcards: {
            "classifiers": [wildcards.classifier],
            "value": TRANSFER_FIGURES[wildcards.figure],
        },


# Accuracy by the kinship of training and test species, for classifiers and ensembles.
use rule draw_classifier_ranking as draw_kinship with:
    input:
        kinship=rules.compare_training_species.output.kinship,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/kinship",
    params:
        draw="crossmir.studies.lopes.figures.transfer:draw_kinship",


rule relate_accuracy_to_distance:
    """Does accuracy follow the time since the training and test species diverged? For Figure S1."""
    input:
        counts=expand("<results>/lopes/counts/{species}.parquet", species=SPECIES),
        tree=ANIMAL_TREE,
    output:
        pairs="<results>/lopes/tables/distance_pairs.tsv",
        by_classifier="<results>/lopes/tables/distance.tsv",
    log:
        "<logs>/lopes/tables/distance.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        featured=config["lopes"]["featured_classifiers"],
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/relate_accuracy_to_distance.py"


# Figure S1: the tree of the animals beside their accuracies.
use rule draw_classifier_ranking as draw_animal_tree with:
    input:
        pairs=rules.relate_accuracy_to_distance.output.pairs,
        species="<results>/lopes/species.tsv",
    pathvars:
        figure="lopes/figures/figS1_tree",
    params:
        draw="crossmir.studies.lopes.figures.tree:draw_tree",


rule lopes_panels:
    """Figures 2 and 3 for each of the paper's 24 classifiers and the 8 ensembles, a file each."""
    input:
        expand(
            rules.draw_transfer_panel.output.png,
            figure=["fig2", "fig3"],
            classifier=PAPER_CLASSIFIERS + ENSEMBLES,
        ),


rule lopes_fig2:
    input:
        reported(
            LOPES,
            section="3. Transfer between species",
            title="Figure 2. Best training species",
            caption="lopes_fig2.rst",
            show=["lopes/figures/fig2.png"],
            link=[
                "lopes/figures/fig2.pdf",
                "lopes/tables/cross_species_anova.tsv",
                "lopes/tables/cross_species_clusters.tsv",
            ],
        ),


rule lopes_fig3:
    input:
        reported(
            LOPES,
            section="3. Transfer between species",
            title="Figure 3. Easiest test species",
            caption="lopes_fig3.rst",
            show=["lopes/figures/fig3.png"],
            link=["lopes/figures/fig3.pdf", "lopes/tables/cross_species_main_effects.tsv"],
        ),


rule lopes_figS1:
    input:
        reported(
            LOPES,
            section="3. Transfer between species",
            title="Figure S1. Accuracy and phylogeny",
            caption="lopes_figS1.rst",
            show=["lopes/figures/figS1_tree.png", "lopes/figures/figS1.png"],
            link=[
                "lopes/figures/figS1_tree.pdf",
                "lopes/figures/figS1.pdf",
                "lopes/tables/distance.tsv",
                "lopes/tables/distance_pairs.tsv",
            ],
        ),


rule lopes_ensemble_transfer:
    input:
        reported(
            LOPES,
            section="6. Ensembles",
            title="Transfer by kinship",
            caption="lopes_ensemble_transfer.rst",
            show=["lopes/figures/kinship.png"],
            link=["lopes/figures/kinship.pdf", "lopes/tables/cross_species_kinship.tsv"],
        ),
