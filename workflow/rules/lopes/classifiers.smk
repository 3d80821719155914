# Lopes 2016, from samples to predictions: train on each species, test on every species.

from crossmir.features.sets import MOTIF_FILE
from crossmir.studies.lopes.strays import check_counts
from crossmir.studies.settings import exit_on_data_error


rule extract_features:
    """Compute all features of one species' sampled hairpins."""
    input:
        samples=rules.draw_hairpins.output.samples,
        motifs=MOTIF_FILE,
    output:
        features="<results>/lopes/features/{species}.parquet",
    log:
        "<logs>/lopes/features/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=60),
    params:
        shuffles=config["lopes"]["shuffles"],
        seed=config["seed"],
    script:
        "../../scripts/lopes/extract_features.py"


rule fit_classifiers:
    """Tune and fit three learners on twelve feature sets, in every repetition of one species."""
    input:
        samples=rules.draw_hairpins.output.samples,
        features=rules.extract_features.output.features,
    output:
        models="<results>/lopes/models/{species}.pickle",
        importance="<results>/lopes/importance/{species}.tsv",
    log:
        "<logs>/lopes/models/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=800, runtime=15),
    params:
        seed=config["seed"],
    script:
        "../../scripts/lopes/fit_classifiers.py"


rule pool_test_samples:
    """Gather the test rows of all species once, for every training species to read."""
    input:
        samples=expand(rules.draw_hairpins.output.samples, species=SPECIES),
        features=expand(rules.extract_features.output.features, species=SPECIES),
    output:
        tests="<results>/lopes/tests.parquet",
    log:
        "<logs>/lopes/tests.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1800, runtime=10),
    params:
        species=SPECIES,
    script:
        "../../scripts/lopes/pool_test_samples.py"


rule test_classifiers:
    """Keep every call and score of one species' 44 classifiers on the test samples of all species."""
    input:
        models=rules.fit_classifiers.output.models,
        tests=rules.pool_test_samples.output.tests,
    output:
        predictions="<results>/lopes/predictions/{species}.parquet",
        counts="<results>/lopes/counts/{species}.parquet",
        scores="<results>/lopes/scores/{species}.parquet",
        measures="<results>/lopes/measures/{species}.parquet",
    log:
        "<logs>/lopes/predictions/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=15),
    params:
        seed=config["seed"],
    script:
        "../../scripts/lopes/test_classifiers.py"


if workflow.is_main_process:
    with exit_on_data_error():
        check_counts(Path(rules.test_classifiers.output.counts).parent)
