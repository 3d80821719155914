# What lies behind the accuracies? The default target asks for none of these.

from crossmir.datasets.catalogue import IN_MIRGENEDB
from crossmir.studies.lopes.causes.sources import CURATED_PRECURSORS, KNOWN_HAIRPINS, genomes_of

CURATED_SPECIES = [code for code in SPECIES if code in IN_MIRGENEDB]
CURATED_FILE = source_file(CURATED_PRECURSORS, optional=True)
KNOWN_HAIRPIN_FILES = optional_files(KNOWN_HAIRPINS)
STEM_LOOP_GENOMES = {
    code: source_file(source, optional=True)
    for code, source in genomes_of(config["lopes"]["stem_loops"]["genomes"], SPECIES).items()
}


rule refit_on_confirmed:
    """Score and refit one species' 24 classifiers on the genes that MirGeneDB confirms."""
    input:
        precursors=CURATED_FILE,
        hairpins=rules.draw_hairpins.output.hairpins,
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
        models=rules.fit_classifiers.output.models,
    output:
        scores="<results>/lopes/confirmed/{species}.tsv",
        counts="<results>/lopes/confirmed/{species}.parquet",
    log:
        "<logs>/lopes/confirmed/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=15),
    params:
        source=CURATED_PRECURSORS,
        splits=rules.draw_hairpins.params.splits,
        seed=config["seed"],
    script:
        "../../scripts/lopes/refit_on_confirmed.py"


rule compare_confirmed:
    """How much of the difference between species is the quality of their annotation?"""
    input:
        scores=for_species(
            rules.refit_on_confirmed.output.scores,
            CURATED_SPECIES,
            f"MirGeneDB holds none of the study's species; add some of {', '.join(IN_MIRGENEDB)} to lopes.species",
        ),
        counts=expand(rules.refit_on_confirmed.output.counts, species=CURATED_SPECIES),
        paper=rules.compare_with_paper.output.by_species,
        species=rules.describe_data.output.species,
    output:
        by_species="<results>/lopes/tables/confirmed.tsv",
        anova="<results>/lopes/tables/confirmed_anova.tsv",
        claims="<results>/lopes/tables/confirmed_claims.tsv",
    log:
        "<logs>/lopes/tables/confirmed.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_confirmed.py"


use rule draw_classifier_ranking as draw_confirmed with:
    input:
        table=rules.compare_confirmed.output.by_species,
        species=rules.describe_data.output.species,
    pathvars:
        figure="lopes/figures/confirmed",
    params:
        draw="crossmir.studies.lopes.figures.causes:draw_confirmed",


rule classify_stem_loops:
    """Apply one species' classifiers that need no shuffles to the stem-loops of its genome."""
    input:
        genome=lambda wildcards: STEM_LOOP_GENOMES[wildcards.species],
        known=KNOWN_HAIRPIN_FILES,
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
        models=rules.fit_classifiers.output.models,
    output:
        rates="<results>/lopes/stem_loops/{species}.tsv",
    log:
        "<logs>/lopes/stem_loops/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=30),
    params:
        kingdom=lambda wildcards: SPECIES_TABLE[wildcards.species].kingdom,
        megabases=config["lopes"]["stem_loops"]["megabases"],
        filters=config["pseudo_hairpins"]["filters"],
        seed=config["seed"],
    script:
        "../../scripts/lopes/classify_stem_loops.py"


rule compare_stem_loops:
    """How do classifiers trained against coding sequence fare in a genome, at its density of genes?"""
    input:
        rates=for_species(
            rules.classify_stem_loops.output.rates,
            STEM_LOOP_GENOMES,
            "no species of the study has a genome; name one, as in "
            "--config 'lopes={stem_loops: {genomes: {dme: dm6.fa.gz}}}'",
        ),
    output:
        by_classifier="<results>/lopes/tables/stem_loops_by_classifier.tsv",
        overview="<results>/lopes/tables/stem_loops.tsv",
        claims="<results>/lopes/tables/stem_loops_claims.tsv",
    log:
        "<logs>/lopes/tables/stem_loops.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_stem_loops.py"


use rule draw_classifier_ranking as draw_stem_loops with:
    input:
        table=rules.compare_stem_loops.output.by_classifier,
        species=rules.describe_data.output.species,
    pathvars:
        figure="lopes/figures/stem_loops",
    params:
        draw="crossmir.studies.lopes.figures.causes:draw_stem_loops",


rule refit_triplets:
    """Refit one species' FS4 with other negatives and other ways to count triplets."""
    input:
        hairpins=rules.draw_hairpins.output.hairpins,
        cds=lambda wildcards: SPECIES_FILES[wildcards.species]["cds"],
        reserved=RESERVED_FILES,
    output:
        counts="<results>/lopes/triplets/{species}.parquet",
    log:
        "<logs>/lopes/triplets/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        **rules.draw_hairpins.params,
    script:
        "../../scripts/lopes/refit_triplets.py"


rule compare_triplets:
    """Do the negatives or the treatment of branched folds explain FS4's gap to the paper?"""
    input:
        counts=expand(rules.refit_triplets.output.counts, species=SPECIES),
        anova=rules.compare_classifiers.output.anova,
        paper=rules.compare_with_paper.output.by_classifier,
    output:
        variants="<results>/lopes/tables/triplets.tsv",
        claims="<results>/lopes/tables/triplets_claims.tsv",
    log:
        "<logs>/lopes/tables/triplets.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        alpha=config["lopes"]["alpha"],
    script:
        "../../scripts/lopes/compare_triplets.py"


use rule draw_classifier_ranking as draw_triplets with:
    input:
        table=rules.compare_triplets.output.variants,
        species=rules.describe_data.output.species,
    pathvars:
        figure="lopes/figures/triplets",
    params:
        draw="crossmir.studies.lopes.figures.causes:draw_triplets",


rule lopes_confirmed:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Quality of annotation",
            caption="lopes_confirmed.rst",
            show=["lopes/figures/confirmed.png", "lopes/tables/confirmed_claims.tsv"],
            link=[
                "lopes/figures/confirmed.pdf",
                "lopes/tables/confirmed.tsv",
                "lopes/tables/confirmed_anova.tsv",
            ],
            optional=True,
            sources=[CURATED_FILE],
        ),


rule lopes_stem_loops:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Against a genome's stem-loops",
            caption="lopes_stem_loops.rst",
            show=["lopes/figures/stem_loops.png", "lopes/tables/stem_loops_claims.tsv"],
            link=[
                "lopes/figures/stem_loops.pdf",
                "lopes/tables/stem_loops.tsv",
                "lopes/tables/stem_loops_by_classifier.tsv",
            ],
            optional=True,
            sources=[*STEM_LOOP_GENOMES.values(), *KNOWN_HAIRPIN_FILES],
        ),


rule lopes_triplets:
    input:
        reported(
            LOPES,
            section="8. Checks",
            title="Other readings of FS4",
            caption="lopes_triplets.rst",
            show=["lopes/figures/triplets.png", "lopes/tables/triplets_claims.tsv"],
            link=["lopes/figures/triplets.pdf", "lopes/tables/triplets.tsv"],
            optional=True,
        ),
