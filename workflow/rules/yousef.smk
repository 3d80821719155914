# The experiments of Yousef 2017, from miRBase to tables and figures.

from crossmir.datasets.catalogue import mirbase
from crossmir.datasets.taxonomy import TAXONOMY
from crossmir.studies.yousef.design import motif_source
from crossmir.studies.yousef.taxa import read_plan

PLAN = read_plan(config["yousef"])
TAXA, COMPARISONS = PLAN.sides, PLAN.comparisons
RELEASE = mirbase(config["yousef"]["release"])
RELEASE_FILE = source_file(RELEASE)
MOTIF_SOURCES = [motif_source(fold) for fold in range(config["yousef"]["folds"] + 1)]
ROUND_SETTINGS = {name: config["yousef"][name] for name in ("rounds", "folds", "trees", "selected")}
COUNTS_OF = {
    name: [f"<results>/yousef/comparisons/{pair.folder}/counts.tsv" for pair in experiment.comparisons]
    for name, experiment in PLAN.experiments.items()
}


rule deal_folds:
    """Group near-copies over all species and deal the groups into folds."""
    input:
        hairpins=RELEASE_FILE,
    output:
        pool="<results>/yousef/hairpins.tsv",
    log:
        "<logs>/yousef/hairpins.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        source=RELEASE,
        settings={"seed": config["seed"]}
        | {name: config["yousef"][name] for name in ("species", "folds", "similarity", "identity")},
    script:
        "../scripts/yousef/deal_folds.py"


rule prepare_taxon:
    """Remove one taxon's redundancy, and discover its motifs once for all hairpins and once per fold."""
    input:
        pool=rules.deal_folds.output.pool,
    output:
        hairpins="<results>/yousef/taxa/{taxon}/hairpins.tsv",
        motifs=[f"<results>/yousef/taxa/{{taxon}}/{source}.meme" for source in MOTIF_SOURCES],
    log:
        "<logs>/yousef/taxa/{taxon}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=15),
    params:
        identity=config["yousef"]["identity"],
        folds=config["yousef"]["folds"],
        motifs=config["yousef"]["motifs"],
        taxon=lambda wildcards: TAXA[wildcards.taxon],
        seed=config["seed"],
    script:
        "../scripts/yousef/prepare_taxon.py"


rule describe_taxa:
    """Tabulate how many hairpins each protocol keeps of each taxon."""
    input:
        hairpins=expand(rules.prepare_taxon.output.hairpins, taxon=TAXA),
    output:
        table="<results>/yousef/tables/taxa.tsv",
    log:
        "<logs>/yousef/tables/taxa.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        taxa=list(TAXA.values()),
    script:
        "../scripts/yousef/describe_taxa.py"


rule compare_taxa:
    """Test one taxon against another, with four feature sets in every round of both protocols."""
    input:
        positive=lambda wildcards: rules.prepare_taxon.output.hairpins.format(
            taxon=COMPARISONS[wildcards.comparison].positive.folder
        ),
        positive_motifs=lambda wildcards: expand(
            rules.prepare_taxon.output.motifs, taxon=COMPARISONS[wildcards.comparison].positive.folder
        ),
        negative=lambda wildcards: rules.prepare_taxon.output.hairpins.format(
            taxon=COMPARISONS[wildcards.comparison].negative.folder
        ),
        negative_motifs=lambda wildcards: expand(
            rules.prepare_taxon.output.motifs, taxon=COMPARISONS[wildcards.comparison].negative.folder
        ),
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
        "../scripts/yousef/compare_taxa.py"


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
        "../scripts/yousef/tabulate_comparisons.py"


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
        "../scripts/yousef/rank_features.py"


rule run_null_test:
    """Does a protocol tell two random halves of one taxon apart? It should not."""
    input:
        pool=rules.deal_folds.output.pool,
    output:
        table="<results>/yousef/tables/null_test.tsv",
        measures="<results>/yousef/tables/null_test_measures.tsv",
    log:
        "<logs>/yousef/tables/null_test.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=30),
    params:
        identity=config["yousef"]["identity"],
        motifs=config["yousef"]["motifs"],
        taxon=PLAN.null_taxon,
        settings=ROUND_SETTINGS,
        seed=config["seed"],
    script:
        "../scripts/yousef/run_null_test.py"


rule compare_all_pairs:
    """How well do k-mers tell each species with enough hairpins from every other?"""
    input:
        pool=rules.deal_folds.output.pool,
    output:
        pairs="<results>/yousef/tables/all_pairs.tsv",
    log:
        "<logs>/yousef/tables/all_pairs.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=30),
    params:
        settings={"seed": config["seed"]}
        | config["yousef"]["all_pairs"]
        | {name: config["yousef"][name] for name in ("identity", "folds", "trees")},
    script:
        "../scripts/yousef/compare_all_pairs.py"


rule infer_species_tree:
    """Does the accuracy of all pairs retrace the taxonomy?"""
    input:
        pairs=rules.compare_all_pairs.output.pairs,
        lineages=TAXONOMY,
    output:
        matrix="<results>/yousef/tables/accuracy_matrix.tsv",
        agreement="<results>/yousef/tables/tree_agreement.tsv",
        implied="<results>/yousef/trees/implied.nwk",
        taxonomy="<results>/yousef/trees/taxonomy.nwk",
    log:
        "<logs>/yousef/tables/tree.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
        seed=config["seed"],
    script:
        "../scripts/yousef/infer_species_tree.py"


rule judge_yousef_claims:
    """How close are our numbers to the paper's, and which of its claims hold?"""
    input:
        **{name: f"<results>/yousef/tables/{name}_measures.tsv" for name in PLAN.experiments},
        ranking=rules.rank_features.output.ranking,
        published=project_file("resources", "published", "yousef_text.tsv"),
    output:
        numbers="<results>/yousef/tables/paper.tsv",
        claims="<results>/yousef/tables/claims.tsv",
    log:
        "<logs>/yousef/tables/claims.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        alpha=config["yousef"]["alpha"],
    script:
        "../scripts/yousef/judge_yousef_claims.py"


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


rule draw_pair_trees:
    """Draw the accuracy of all pairs, and its tree beside the taxonomy."""
    input:
        matrix=rules.infer_species_tree.output.matrix,
        implied=rules.infer_species_tree.output.implied,
        taxonomy=rules.infer_species_tree.output.taxonomy,
    output:
        png="<results>/yousef/figures/all_pairs.png",
        pdf="<results>/yousef/figures/all_pairs.pdf",
    log:
        "<logs>/yousef/figures/all_pairs.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    script:
        "../scripts/yousef/draw_pair_trees.py"


rule yousef_taxa:
    input:
        reported(
            YOUSEF,
            section="1. Data",
            title="Taxa",
            caption="yousef_taxa.rst",
            show=["yousef/tables/taxa.tsv"],
        ),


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


rule yousef_all_pairs:
    input:
        reported(
            YOUSEF,
            section="4. All pairs of species",
            title="The implied tree beside the taxonomy",
            caption="yousef_all_pairs.rst",
            show=["yousef/figures/all_pairs.png", "yousef/tables/tree_agreement.tsv"],
            link=[
                "yousef/figures/all_pairs.pdf",
                "yousef/tables/all_pairs.tsv",
                "yousef/tables/accuracy_matrix.tsv",
                "yousef/trees/implied.nwk",
                "yousef/trees/taxonomy.nwk",
            ],
        ),


rule yousef_paper:
    input:
        reported(
            YOUSEF,
            section="5. Beside the paper",
            title="Accuracy, ours and published",
            caption="yousef_paper.rst",
            show=["yousef/tables/paper.tsv"],
        ),


rule yousef_claims:
    input:
        reported(
            YOUSEF,
            section="5. Beside the paper",
            title="The paper's claims",
            caption="yousef_claims.rst",
            show=["yousef/tables/claims.tsv"],
        ),


rule yousef_null:
    input:
        reported(
            YOUSEF,
            section="6. Checks",
            title="Null test",
            caption="yousef_null.rst",
            show=["yousef/tables/null_test.tsv"],
            link=["yousef/tables/null_test_measures.tsv"],
        ),
