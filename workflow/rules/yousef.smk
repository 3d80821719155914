# The experiments of Yousef 2017, from miRBase to tables and figures.

from crossmir.datasets.catalogue import mirbase
from crossmir.datasets.taxonomy import TAXONOMY
from crossmir.studies.yousef.design import motif_source
from crossmir.studies.yousef.taxa import read_plan

YOUSEF = f"{RESULTS}/yousef"
PLAN = read_plan(config["yousef"])
TAXA, COMPARISONS = PLAN.sides, PLAN.comparisons
RELEASE = mirbase(config["yousef"]["release"])
RELEASE_FILE = source_file(RELEASE)
MOTIF_SOURCES = [motif_source(fold) for fold in range(config["yousef"]["folds"] + 1)]
ROUND_SETTINGS = {name: config["yousef"][name] for name in ("rounds", "folds", "trees", "selected")}
COUNTS_OF = {
    name: [f"{YOUSEF}/comparisons/{pair.folder}/counts.tsv" for pair in experiment.comparisons]
    for name, experiment in PLAN.experiments.items()
}


rule deal_folds:
    """Group near-copies over all species and deal the groups into folds."""
    input:
        hairpins=RELEASE_FILE,
    output:
        pool=f"{YOUSEF}/hairpins.tsv",
    log:
        f"{LOGS}/yousef/hairpins.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        code=code_of("yousef/deal_folds"),
        source=RELEASE,
        stamps=lambda wildcards: stamps_of([RELEASE_FILE]),
        settings={"seed": config["seed"]}
        | {name: config["yousef"][name] for name in ("species", "folds", "similarity", "identity")},
    script:
        "../scripts/yousef/deal_folds.py"


rule prepare_taxon:
    """Remove one taxon's redundancy, and discover its motifs once for all hairpins and once per fold."""
    input:
        pool=rules.deal_folds.output.pool,
    output:
        hairpins=f"{YOUSEF}/taxa/{{taxon}}/hairpins.tsv",
        motifs=[f"{YOUSEF}/taxa/{{taxon}}/{source}.meme" for source in MOTIF_SOURCES],
    log:
        f"{LOGS}/yousef/taxa/{{taxon}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=15),
    params:
        code=code_of("yousef/prepare_taxon"),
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
        table=f"{YOUSEF}/tables/taxa.tsv",
    log:
        f"{LOGS}/yousef/tables/taxa.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/describe_taxa"),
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
        counts=f"{YOUSEF}/comparisons/{{comparison}}/counts.tsv",
        gains=f"{YOUSEF}/comparisons/{{comparison}}/gains.tsv",
    log:
        f"{LOGS}/yousef/comparisons/{{comparison}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=30),
    params:
        code=code_of("yousef/compare_taxa"),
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
        table=f"{YOUSEF}/tables/table1.tsv",
        measures=f"{YOUSEF}/tables/table1_measures.tsv",
    log:
        f"{LOGS}/yousef/tables/table1.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/tabulate_comparisons"),
        experiment=PLAN.experiments["table1"],
    script:
        "../scripts/yousef/tabulate_comparisons.py"


# How well do they tell human and gorilla from each nematode? Table 2.
use rule compare_clades as compare_nematodes with:
    input:
        counts=COUNTS_OF["table2"],
        lineages=TAXONOMY,
    output:
        table=f"{YOUSEF}/tables/table2.tsv",
        measures=f"{YOUSEF}/tables/table2_measures.tsv",
    log:
        f"{LOGS}/yousef/tables/table2.log",
    params:
        code=code_of("yousef/tabulate_comparisons"),
        experiment=PLAN.experiments["table2"],


# And from each fish? Table 3.
use rule compare_clades as compare_fishes with:
    input:
        counts=COUNTS_OF["table3"],
        lineages=TAXONOMY,
    output:
        table=f"{YOUSEF}/tables/table3.tsv",
        measures=f"{YOUSEF}/tables/table3_measures.tsv",
    log:
        f"{LOGS}/yousef/tables/table3.log",
    params:
        code=code_of("yousef/tabulate_comparisons"),
        experiment=PLAN.experiments["table3"],


# Do taxa with more hairpins give better models? For Figure 2.
use rule compare_clades as compare_taxon_sizes with:
    input:
        counts=COUNTS_OF["fig2"],
        lineages=TAXONOMY,
    output:
        table=f"{YOUSEF}/tables/fig2.tsv",
        measures=f"{YOUSEF}/tables/fig2_measures.tsv",
    log:
        f"{LOGS}/yousef/tables/fig2.log",
    params:
        code=code_of("yousef/tabulate_comparisons"),
        experiment=PLAN.experiments["fig2"],


rule rank_features:
    """Which features carry the most information about the taxon? For Figure 1."""
    input:
        gains=[
            rules.compare_taxa.output.gains.format(comparison=pair.folder)
            for pair in PLAN.experiments["table1"].grid
        ],
    output:
        ranking=f"{YOUSEF}/tables/ranking.tsv",
        motif_ranking=f"{YOUSEF}/tables/motif_ranking.tsv",
        leaders=f"{YOUSEF}/tables/leading_features.tsv",
    log:
        f"{LOGS}/yousef/tables/ranking.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/rank_features"),
    script:
        "../scripts/yousef/rank_features.py"


rule run_null_test:
    """Does a protocol tell two random halves of one taxon apart? It should not."""
    input:
        pool=rules.deal_folds.output.pool,
    output:
        table=f"{YOUSEF}/tables/null_test.tsv",
        measures=f"{YOUSEF}/tables/null_test_measures.tsv",
    log:
        f"{LOGS}/yousef/tables/null_test.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=30),
    params:
        code=code_of("yousef/run_null_test"),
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
        pairs=f"{YOUSEF}/tables/all_pairs.tsv",
    log:
        f"{LOGS}/yousef/tables/all_pairs.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=30),
    params:
        code=code_of("yousef/compare_all_pairs"),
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
        matrix=f"{YOUSEF}/tables/accuracy_matrix.tsv",
        agreement=f"{YOUSEF}/tables/tree_agreement.tsv",
        implied=f"{YOUSEF}/trees/implied.nwk",
        taxonomy=f"{YOUSEF}/trees/taxonomy.nwk",
    log:
        f"{LOGS}/yousef/tables/tree.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
        code=code_of("yousef/infer_species_tree"),
        seed=config["seed"],
    script:
        "../scripts/yousef/infer_species_tree.py"


rule judge_yousef_claims:
    """How close are our numbers to the paper's, and which of its claims hold?"""
    input:
        **{name: f"{YOUSEF}/tables/{name}_measures.tsv" for name in PLAN.experiments},
        ranking=rules.rank_features.output.ranking,
        published=project_file("resources", "published", "yousef_text.tsv"),
    output:
        numbers=f"{YOUSEF}/tables/paper.tsv",
        claims=f"{YOUSEF}/tables/claims.tsv",
    log:
        f"{LOGS}/yousef/tables/claims.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/judge_yousef_claims"),
        alpha=config["yousef"]["alpha"],
    script:
        "../scripts/yousef/judge_yousef_claims.py"


rule draw_it_share:
    """Draw Figure 1."""
    input:
        ranking=rules.rank_features.output.ranking,
    output:
        png=f"{YOUSEF}/figures/fig1.png",
        pdf=f"{YOUSEF}/figures/fig1.pdf",
    log:
        f"{LOGS}/yousef/figures/fig1.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/draw_it_share"),
    script:
        "../scripts/yousef/draw_it_share.py"


rule draw_size_effect:
    """Draw Figure 2."""
    input:
        measures=rules.compare_taxon_sizes.output.measures,
    output:
        png=f"{YOUSEF}/figures/fig2.png",
        pdf=f"{YOUSEF}/figures/fig2.pdf",
    log:
        f"{LOGS}/yousef/figures/fig2.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/draw_size_effect"),
    script:
        "../scripts/yousef/draw_size_effect.py"


rule draw_pair_trees:
    """Draw the accuracy of all pairs, and its tree beside the taxonomy."""
    input:
        matrix=rules.infer_species_tree.output.matrix,
        implied=rules.infer_species_tree.output.implied,
        taxonomy=rules.infer_species_tree.output.taxonomy,
    output:
        png=f"{YOUSEF}/figures/all_pairs.png",
        pdf=f"{YOUSEF}/figures/all_pairs.pdf",
    log:
        f"{LOGS}/yousef/figures/all_pairs.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("yousef/draw_pair_trees"),
    script:
        "../scripts/yousef/draw_pair_trees.py"
