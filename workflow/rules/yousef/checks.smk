# The learning curve, the null test, and the paper's numbers and claims beside ours.

from crossmir.studies.yousef.taxa import own_pool


rule trace_learning_curves:
    """How many hairpins does a model need?"""
    input:
        pools=[pool_file(own_pool(*pair)) for pair in PLAN.experiments["table1"].grid],
    output:
        table="<results>/yousef/tables/learning_curve.tsv",
    log:
        "<logs>/yousef/tables/learning_curve.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=30),
    params:
        comparisons=PLAN.experiments["table1"].grid,
        identity=config["yousef"]["identity"],
        settings={"seed": config["seed"]}
        | config["yousef"]["learning_curve"]
        | {name: config["yousef"][name] for name in ("folds", "trees")},
    script:
        "../../scripts/yousef/trace_learning_curves.py"


use rule draw_classifier_ranking as draw_learning_curves with:
    input:
        curves=rules.trace_learning_curves.output.table,
    pathvars:
        figure="yousef/figures/learning_curve",
    params:
        draw="crossmir.studies.yousef.figures.paper:draw_learning_curves",


rule run_null_test:
    """Does a protocol tell two random halves of one taxon apart? It should not."""
    input:
        pool=pool_file(own_pool(PLAN.null_taxon)),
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
        "../../scripts/yousef/run_null_test.py"


rule judge_yousef_claims:
    """How close are our numbers to the paper's, and which of its claims hold?"""
    input:
        **{name: f"<results>/yousef/tables/{name}_measures.tsv" for name in PLAN.experiments},
        ranking=rules.rank_features.output.ranking,
        curves=rules.trace_learning_curves.output.table,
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
        "../../scripts/yousef/judge_yousef_claims.py"


rule yousef_learning_curve:
    input:
        reported(
            YOUSEF,
            section="3. Features and size",
            title="Learning curve",
            caption="yousef_learning_curve.rst",
            show=["yousef/figures/learning_curve.png", "yousef/tables/learning_curve.tsv"],
            link=["yousef/figures/learning_curve.pdf"],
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
