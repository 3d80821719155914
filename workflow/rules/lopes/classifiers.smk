# Lopes 2016, from samples to predictions: train on each species, test on every species.

from crossmir.features.sets import MOTIF_FILE


rule extract_features:
    """Compute all features of one species' sampled hairpins."""
    input:
        samples=rules.draw_hairpins.output.samples,
        motifs=MOTIF_FILE,
    output:
        features=f"{LOPES}/features/{{species}}.parquet",
    log:
        f"{LOGS}/lopes/features/{{species}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=60),
    params:
        code=code_of("lopes/extract_features"),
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
        models=f"{LOPES}/models/{{species}}.pickle",
        importance=f"{LOPES}/importance/{{species}}.tsv",
    log:
        f"{LOGS}/lopes/models/{{species}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=800, runtime=15),
    params:
        code=code_of("lopes/fit_classifiers"),
        seed=config["seed"],
    script:
        "../../scripts/lopes/fit_classifiers.py"


rule pool_test_samples:
    """Gather the test rows of all species once, for every training species to read."""
    input:
        samples=expand(rules.draw_hairpins.output.samples, species=SPECIES),
        features=expand(rules.extract_features.output.features, species=SPECIES),
    output:
        tests=f"{LOPES}/tests.parquet",
    log:
        f"{LOGS}/lopes/tests.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1800, runtime=10),
    params:
        code=code_of("lopes/pool_test_samples"),
        species=SPECIES,
    script:
        "../../scripts/lopes/pool_test_samples.py"


rule test_classifiers:
    """Keep every call that one species' 44 classifiers make on the test samples of all species."""
    input:
        models=rules.fit_classifiers.output.models,
        tests=rules.pool_test_samples.output.tests,
    output:
        predictions=f"{LOPES}/predictions/{{species}}.parquet",
        counts=f"{LOPES}/counts/{{species}}.parquet",
    log:
        f"{LOGS}/lopes/predictions/{{species}}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=15),
    params:
        code=code_of("lopes/test_classifiers"),
        seed=config["seed"],
    script:
        "../../scripts/lopes/test_classifiers.py"
