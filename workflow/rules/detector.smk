# The shipped detector, its validation and its tests. The default target asks for none of these.

from crossmir.datasets.bundled import HAIRPINS, MATURES
from crossmir.datasets.catalogue import cds_of, mirbase
from crossmir.studies.detector import sources as detector_sources
from crossmir.studies.detector.folds import FOLDS, SHIPPED, TEST_FOLDS, VALIDATION, VALIDATION_GROUPS

KNOWN_FILES = [HAIRPINS, MATURES]
MIRBASE_FILES = optional_files([mirbase(22), mirbase(22, "mature")])
MIRGENEDB_FILES = optional_files(detector_sources.MIRGENEDB)
DETECTOR_DATA = {
    "genes": "<results>/models/detector/genes.parquet",
    "backgrounds": "<results>/models/detector/backgrounds.parquet",
    "pools": "<results>/models/detector/pools.pickle",
    "validation_groups": VALIDATION_GROUPS,
}
DETECTOR_FOLDS = {"validation": [VALIDATION], "test": TEST_FOLDS}
TRIAL_ROWS = ["genes", "loci", "candidates", "known"]
TRIAL_TABLES = ["recall", "sites", "flanks", "calibration", "calls", "known"]


rule collect_examples:
    """Gather curated genes in their flanks, and DNA and RNA without genes."""
    input:
        mirgenedb=MIRGENEDB_FILES,
        mirbase=MIRBASE_FILES,
        windows=optional_files(detector_sources.WINDOWS),
        genomes=optional_files(detector_sources.GENOMES.values()),
        cds=optional_files(map(cds_of, detector_sources.CDS_SPECIES)),
        other_rnas=source_file(detector_sources.OTHER_RNAS, optional=True),
        transposons=optional_files(detector_sources.TRANSPOSONS),
    output:
        genes=DETECTOR_DATA["genes"],
        backgrounds=DETECTOR_DATA["backgrounds"],
    log:
        "<logs>/models/detector/examples.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=3000, runtime=20),
    params:
        genomes=list(detector_sources.GENOMES),
        cds=detector_sources.CDS_SPECIES,
        seed=config["seed"],
    script:
        "../scripts/detector/collect_examples.py"


rule fold_backgrounds:
    """Find the stem-loops of the backgrounds, once for all folds."""
    input:
        backgrounds=DETECTOR_DATA["backgrounds"],
    output:
        pools=DETECTOR_DATA["pools"],
    log:
        "<logs>/models/detector/pools.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=3000, runtime=20),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/fold_backgrounds.py"


rule fit_structure:
    """Fit the network and the trees without what one fold holds out. This needs PyTorch."""
    input:
        **DETECTOR_DATA,
    output:
        structure="<results>/models/detector/{fold}/structure.pickle",
    log:
        "<logs>/models/detector/{fold}/structure.log",
    wildcard_constraints:
        fold="|".join([*FOLDS, SHIPPED]),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=4000, runtime=40),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/fit_structure.py"


rule calibrate_detector:
    """Fit the weights of all evidence, on the validation fold."""
    input:
        **DETECTOR_DATA,
        structure=f"<results>/models/detector/{VALIDATION}/structure.pickle",
        known=KNOWN_FILES,
    output:
        model="<results>/models/detector/calibrated.npz",
    log:
        "<logs>/models/detector/calibration.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=4000, runtime=20),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/calibrate_detector.py"


rule assemble_detector:
    """Join one fold's learners and its genomes' repeats with those weights."""
    input:
        **DETECTOR_DATA,
        structure=rules.fit_structure.output.structure,
        calibrated=rules.calibrate_detector.output.model,
    output:
        model="<results>/models/detector/{fold}/detector.npz",
    log:
        "<logs>/models/detector/{fold}/detector.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=3000, runtime=10),
    params:
        fold="{fold}",
        seed=config["seed"],
    script:
        "../scripts/detector/assemble_detector.py"


use rule assemble_detector as assemble_shipped_detector with:
    input:
        **DETECTOR_DATA,
        structure=f"<results>/models/detector/{SHIPPED}/structure.pickle",
        calibrated=rules.calibrate_detector.output.model,
    output:
        model="<results>/models/detector.npz",
    log:
        "<logs>/models/detector.log",
    params:
        fold=SHIPPED,
        seed=config["seed"],


rule try_detector:
    """Score the genes, genomes and decoys that one fold holds out."""
    input:
        **DETECTOR_DATA,
        model=rules.assemble_detector.output.model,
        mirbase=MIRBASE_FILES,
        known=KNOWN_FILES,
    output:
        **{rows: f"<results>/models/detector/{{fold}}/{rows}.parquet" for rows in TRIAL_ROWS},
    log:
        "<logs>/models/detector/{fold}/trials.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=4000, runtime=20),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/try_detector.py"


rule summarise_detector_trials:
    """How good is the detector on unseen families and species, and on each kind of decoy?"""
    input:
        **{
            rows: expand(
                f"<results>/models/detector/{{fold}}/{rows}.parquet",
                fold=lookup("{split}", within=DETECTOR_FOLDS),
            )
            for rows in TRIAL_ROWS
        },
    output:
        **{
            table: f"<results>/models/benchmarks/detector_{{split,validation|test}}_{table}.tsv"
            for table in TRIAL_TABLES
        },
    log:
        "<logs>/models/benchmarks/detector_{split}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    script:
        "../scripts/detector/summarise_trials.py"


rule check_families:
    """Do the reference's families and guides agree with MirGeneDB and miFam.dat?"""
    input:
        mirgenedb=MIRGENEDB_FILES,
        mifam=source_file(detector_sources.MIFAM, optional=True),
        known=KNOWN_FILES,
    output:
        families="<results>/models/benchmarks/families.tsv",
        guides="<results>/models/benchmarks/guides.tsv",
    log:
        "<logs>/models/benchmarks/families.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    params:
        species=["hsa", "mmu"],
    script:
        "../scripts/detector/check_families.py"


rule run_deepmirgene_benchmark:
    """How does the detector that saw no primate do on deepMiRGene's sets?"""
    input:
        **{name: source_file(source, optional=True) for name, source in detector_sources.DEEPMIRGENE.items()},
        model="<results>/models/detector/test2/detector.npz",
    output:
        precision="<results>/models/benchmarks/deepmirgene.tsv",
    log:
        "<logs>/models/benchmarks/deepmirgene.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=20),
    params:
        seed=config["seed"],
    script:
        "../scripts/detector/run_deepmirgene_benchmark.py"


rule models:
    """The models that `make ship` copies to resources/models."""
    input:
        rules.assemble_shipped_detector.output,
        "<results>/models/reads.npz",
        ORIGIN_MODEL,


rule detector_validation:
    """The tables on which the detector's design is chosen. They touch no test."""
    input:
        expand(rules.summarise_detector_trials.output, split="validation"),


rule detector_benchmarks:
    """The tests of the detector."""
    input:
        expand(rules.summarise_detector_trials.output, split="test"),
        rules.check_families.output,
        rules.run_deepmirgene_benchmark.output,


rule scan_benchmarks:
    """Of those, the recall against false loci per Mb in four genomes."""
    input:
        expand(rules.summarise_detector_trials.output.recall, split="test"),


rule model_benchmarks:
    """The evaluation of both models."""
    input:
        rules.detector_validation.input,
        rules.detector_benchmarks.input,
        expand("<results>/models/benchmarks/annotate_{table}.tsv", table=["designs", "validation", "test"]),
        ORIGIN_BENCHMARKS,
