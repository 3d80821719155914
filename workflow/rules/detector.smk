# The shipped detector and its benchmarks. The default target asks for none of these.

from crossmir.studies.detector import sources as model_sources
from crossmir.datasets.catalogue import cds_of, mirbase

DETECTOR_TEST_FOLDS = [1, 2, 3, 4]
DETECTOR_SOURCES = {
    "release21": source_file(mirbase(21), optional=True),
    "release22": source_file(mirbase(22), optional=True),
    "matures": source_file(mirbase(21, "mature"), optional=True),
    "other_rnas": source_file(model_sources.OTHER_RNAS, optional=True),
}
MIRGENEDB_FILES = [source_file(source, optional=True) for source in model_sources.MIRGENEDB_SNAPSHOT]
GENOME_FILES = {code: source_file(source, optional=True) for code, source in model_sources.GENOMES.items()}
DETECTOR_CDS = {code: source_file(cds_of(code), optional=True) for code in model_sources.CDS_SPECIES}
DEEPMIRGENE_FILES = {
    name: source_file(source, optional=True) for name, source in model_sources.DEEPMIRGENE.items()
}


rule group_precursors:
    """Choose non-redundant precursors, and join them and the test sets into families."""
    input:
        release21=DETECTOR_SOURCES["release21"],
        release22=DETECTOR_SOURCES["release22"],
        mirgenedb=MIRGENEDB_FILES,
    output:
        precursors="<results>/models/precursors.parquet",
    log:
        "<logs>/models/precursors.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    script:
        "../scripts/detector/group_precursors.py"


rule collect_examples:
    """Vary the precursors' ends, draw matched negatives of every kind, and measure them all."""
    input:
        **DETECTOR_SOURCES,
        precursors=rules.group_precursors.output.precursors,
        cds=list(DETECTOR_CDS.values()),
        genomes=list(GENOME_FILES.values()),
    output:
        examples="<results>/models/examples.parquet",
    log:
        "<logs>/models/examples.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=20),
    params:
        cds=list(DETECTOR_CDS),
        genomes=list(GENOME_FILES),
        seed=config["seed"],
    script:
        "../scripts/detector/collect_examples.py"


rule fit_detector:
    """Fit the detector on all examples."""
    input:
        examples=rules.collect_examples.output.examples,
    output:
        model="<results>/models/detector.npz",
    log:
        "<logs>/models/detector.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=20),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/fit_detector.py"


rule test_detector:
    """Fit the detector and its baselines without one fold of species and families, and score those."""
    input:
        examples=rules.collect_examples.output.examples,
        precursors=rules.group_precursors.output.precursors,
        motifs=MOTIF_FILE,
    output:
        scores="<results>/models/folds/{fold,[0-4]}.parquet",
    log:
        "<logs>/models/folds/{fold}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=20),
    params:
        baseline_size=250,
        seed=config["seed"],
    script:
        "../scripts/detector/test_detector.py"


rule summarise_detector_tests:
    """How good is the detector on known and new species and families, and on each kind of decoy?"""
    input:
        scores=expand("<results>/models/folds/{fold}.parquet", fold=DETECTOR_TEST_FOLDS),
    output:
        precision="<results>/models/benchmarks/detector_precision.tsv",
        calls="<results>/models/benchmarks/detector_calls.tsv",
        calibration="<results>/models/benchmarks/detector_calibration.tsv",
    log:
        "<logs>/models/benchmarks/detector.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    script:
        "../scripts/detector/summarise_detector_tests.py"


rule run_deepmirgene_benchmark:
    """How does the detector's design do on deepMiRGene's sets, trained on them alone?"""
    input:
        **DEEPMIRGENE_FILES,
    output:
        precision="<results>/models/benchmarks/deepmirgene.tsv",
    log:
        "<logs>/models/benchmarks/deepmirgene.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=20),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/run_deepmirgene_benchmark.py"


rule models:
    """The models that `make ship` copies to resources/models."""
    input:
        rules.fit_detector.output,
        ORIGIN_MODEL,


rule model_benchmarks:
    """The evaluation of both models."""
    input:
        rules.summarise_detector_tests.output,
        rules.run_deepmirgene_benchmark.output,
        ORIGIN_BENCHMARKS,
