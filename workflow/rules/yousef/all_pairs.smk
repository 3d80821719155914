# Every large species against every other, and the tree that this implies.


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
        "../../scripts/yousef/compare_all_pairs.py"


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
        "../../scripts/yousef/infer_species_tree.py"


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
        "../../scripts/yousef/draw_pair_trees.py"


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
