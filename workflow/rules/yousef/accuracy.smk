# One taxon against another: the paper's tables and figures.

COMPARISONS = PLAN.comparisons
ROUND_SETTINGS = {name: config["yousef"][name] for name in ("rounds", "folds", "trees", "selected")}
COUNTS_OF = {
    name: [f"<results>/yousef/comparisons/{pair.folder}/counts.tsv" for pair in experiment.comparisons]
    for name, experiment in PLAN.experiments.items()
}


rule compare_taxa:
    """Test one taxon against another, with four feature sets in every round of both protocols."""
    input:
        unpack(lambda wildcards: compared_files(COMPARISONS[wildcards.comparison])),
    output:
        counts="<results>/yousef/comparisons/{comparison}/counts.tsv",
        gains="<results>/yousef/comparisons/{comparison}/gains.tsv",
    log:
        "<logs>/yousef/comparisons/{comparison}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=30),
    params:
        comparison=lambda wildcards: COMPARISONS[wildcards.comparison],
        settings=ROUND_SETTINGS,
        seed=config["seed"],
    script:
        "../../scripts/yousef/compare_taxa.py"


rule compare_clades:
    """How well do hairpins tell Hominidae from other clades? Table 1."""
    input:
        counts=COUNTS_OF["table1"],
        lineages=TAXONOMY,
    output:
        table="<results>/yousef/tables/<table>.tsv",
        measures="<results>/yousef/tables/<table>_measures.tsv",
    log:
        "<logs>/yousef/tables/<table>.log",
    pathvars:
        table="table1",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        experiment=PLAN.experiments["table1"],
    script:
        "../../scripts/yousef/tabulate_comparisons.py"


# How well do they tell human and gorilla from each nematode? Table 2.
use rule compare_clades as compare_nematodes with:
    input:
        counts=COUNTS_OF["table2"],
        lineages=TAXONOMY,
    pathvars:
        table="table2",
    params:
        experiment=PLAN.experiments["table2"],


# And from each fish? Table 3.
use rule compare_clades as compare_fishes with:
    input:
        counts=COUNTS_OF["table3"],
        lineages=TAXONOMY,
    pathvars:
        table="table3",
    params:
        experiment=PLAN.experiments["table3"],


# Do taxa with more hairpins give better models? For Figure 2.
use rule compare_clades as compare_taxon_sizes with:
    input:
        counts=COUNTS_OF["fig2"],
        lineages=TAXONOMY,
    pathvars:
        table="fig2",
    params:
        experiment=PLAN.experiments["fig2"],


rule rank_features:
    """Which features carry the most information about the taxon? For Figure 1."""
    input:
        gains=[
            rules.compare_taxa.output.gains.format(comparison=pair.folder)
            for pair in PLAN.experiments["table1"].grid
        ],
    output:
        ranking="<results>/yousef/tables/ranking.tsv",
        motif_ranking="<results>/yousef/tables/motif_ranking.tsv",
        leaders="<results>/yousef/tables/leading_features.tsv",
    log:
        "<logs>/yousef/tables/ranking.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    script:
        "../../scripts/yousef/rank_features.py"


# Figure 1: the share of information-theoretic features among the top ranked.
use rule draw_classifier_ranking as draw_it_share with:
    input:
        ranking=rules.rank_features.output.ranking,
    pathvars:
        figure="yousef/figures/fig1",
    params:
        draw="crossmir.studies.yousef.figures.paper:draw_it_share",


# Figure 2: accuracy against the number of hairpins.
use rule draw_classifier_ranking as draw_size_effect with:
    input:
        measures=rules.compare_taxon_sizes.output.measures,
    pathvars:
        figure="yousef/figures/fig2",
    params:
        draw="crossmir.studies.yousef.figures.paper:draw_size_effect",


rule yousef_table1:
    input:
        reported(
            YOUSEF,
            section="2. Accuracy",
            title="Table 1. Between clades",
            caption="yousef_table1.rst",
            show=["yousef/tables/table1.tsv"],
            link=["yousef/tables/table1_measures.tsv"],
        ),


rule yousef_table2:
    input:
        reported(
            YOUSEF,
            section="2. Accuracy",
            title="Table 2. Against nematodes",
            caption="yousef_table2.rst",
            show=["yousef/tables/table2.tsv"],
            link=["yousef/tables/table2_measures.tsv"],
        ),


rule yousef_table3:
    input:
        reported(
            YOUSEF,
            section="2. Accuracy",
            title="Table 3. Against fishes",
            caption="yousef_table3.rst",
            show=["yousef/tables/table3.tsv"],
            link=["yousef/tables/table3_measures.tsv"],
        ),


rule yousef_fig1:
    input:
        reported(
            YOUSEF,
            section="3. Features and size",
            title="Figure 1. IT features among the top ranked",
            caption="yousef_fig1.rst",
            show=["yousef/figures/fig1.png", "yousef/tables/leading_features.tsv"],
            link=["yousef/figures/fig1.pdf", "yousef/tables/ranking.tsv", "yousef/tables/motif_ranking.tsv"],
        ),


rule yousef_fig2:
    input:
        reported(
            YOUSEF,
            section="3. Features and size",
            title="Figure 2. Accuracy against size",
            caption="yousef_fig2.rst",
            show=["yousef/figures/fig2.png"],
            link=["yousef/figures/fig2.pdf", "yousef/tables/fig2.tsv", "yousef/tables/fig2_measures.tsv"],
        ),
