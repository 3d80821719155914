# The model behind `crossmir origin`, and its evaluation with species held out.

from crossmir.datasets.bundled import cds_samples
from crossmir.datasets.catalogue import mirbase
from crossmir.datasets.taxonomy import TAXONOMY
from crossmir.models.detector.model import SHIPPED_DETECTOR
from crossmir.studies.detector import sources as detector_sources

ORIGIN_HAIRPINS = source_file(mirbase(21), optional=True)
ORIGIN_GENOMES = ["human", "fly", "worm", "beetle", "arabidopsis"]
ORIGIN_PARTS = {"validation": ["validation"], "test": ["test1", "test2", "test3"]}
ORIGIN_ROWS = ["calls", "forced", "verdicts", "decoys"]
ORIGIN_TABLES = ["calls", "ranks", "contamination", "decoys"]
ORIGIN_MODEL = "<results>/models/origin.npz"
ORIGIN_BENCHMARKS = expand("<results>/models/benchmarks/origin_test_{table}.tsv", table=ORIGIN_TABLES)


rule collect_non_precursors:
    """Gather stem-loops and loci of genomes whose known genes are masked, and Rfam's other RNAs."""
    input:
        genomes=optional_files(detector_sources.GENOMES[name] for name in ORIGIN_GENOMES),
        hairpins=[ORIGIN_HAIRPINS, source_file(mirbase(22), optional=True)],
        curated=source_file(detector_sources.MIRGENEDB[0], optional=True),
        other_rnas=source_file(detector_sources.OTHER_RNAS, optional=True),
        detector=SHIPPED_DETECTOR,
    output:
        non_precursors="<results>/models/origin_trials/non_precursors.parquet",
    log:
        "<logs>/models/origin_trials/non_precursors.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=20),
    params:
        genomes=ORIGIN_GENOMES,
    script:
        "../scripts/origin/collect_non_precursors.py"


rule fit_origin_model:
    """Fit the origin model on all of miRBase 21."""
    input:
        hairpins=ORIGIN_HAIRPINS,
        non_precursors=rules.collect_non_precursors.output.non_precursors,
        genes=[cds_samples()[code] for code in ("hsa", "dme", "ath")],
        lineages=TAXONOMY,
    output:
        model=ORIGIN_MODEL,
    log:
        "<logs>/models/origin.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=10),
    params:
        seed=config["seed"],
        part="none",
    script:
        "../scripts/origin/fit_origin_model.py"


use rule fit_origin_model as fit_origin_model_without_part with:
    output:
        model="<results>/models/origin_trials/{part}/origin.npz",
    log:
        "<logs>/models/origin_trials/{part}/origin.log",
    params:
        part="{part}",


rule group_origin_families:
    """Join miRBase's hairpins into families, by name and by sequence."""
    input:
        hairpins=ORIGIN_HAIRPINS,
    output:
        families="<results>/models/origin_trials/families.tsv",
    log:
        "<logs>/models/origin_trials/families.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=10),
    script:
        "../scripts/origin/group_origin_families.py"


rule place_held_out_species:
    """Place one part's hairpins with a model and baselines that never saw their species."""
    input:
        model=rules.fit_origin_model_without_part.output.model,
        hairpins=ORIGIN_HAIRPINS,
        families=rules.group_origin_families.output.families,
        non_precursors=rules.collect_non_precursors.output.non_precursors,
        genes=[cds_samples()[code] for code in ("dre", "mmu")],
        lineages=TAXONOMY,
    output:
        **{rows: f"<results>/models/origin_trials/{{part}}/{rows}.parquet" for rows in ORIGIN_ROWS},
    log:
        "<logs>/models/origin_trials/{part}/trial.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=10),
    params:
        seed=config["seed"],
    script:
        "../scripts/origin/place_held_out_species.py"


rule summarise_origin_trials:
    """Tabulate accuracy, the baselines' errors, contamination alarms and placed decoys."""
    input:
        **{
            rows: expand(
                f"<results>/models/origin_trials/{{part}}/{rows}.parquet",
                part=lookup(dpath="{split}", within=ORIGIN_PARTS),
            )
            for rows in ORIGIN_ROWS
        },
    output:
        **{table: f"<results>/models/benchmarks/origin_{{split}}_{table}.tsv" for table in ORIGIN_TABLES},
    log:
        "<logs>/models/benchmarks/origin_{split}.log",
    wildcard_constraints:
        split="|".join(ORIGIN_PARTS),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        seed=config["seed"],
    script:
        "../scripts/origin/summarise_origin_trials.py"
