from snakemake.utils import min_version

from crossmir.studies.settings import check_config

min_version("9.27")


check_config(config)  # over the defaults in config/config.yaml


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/lopes/data.smk"
include: "workflow/rules/lopes/motifs.smk"
include: "workflow/rules/lopes/classifiers.smk"
include: "workflow/rules/lopes/accuracy.smk"
include: "workflow/rules/lopes/transfer.smk"
include: "workflow/rules/lopes/importance.smk"
include: "workflow/rules/lopes/errors.smk"
include: "workflow/rules/lopes/checks.smk"
include: "workflow/rules/lopes/causes.smk"
include: "workflow/rules/lopes/methods.smk"
include: "workflow/rules/lopes/classify.smk"
include: "workflow/rules/yousef/taxa.smk"
include: "workflow/rules/yousef/accuracy.smk"
include: "workflow/rules/yousef/all_pairs.smk"
include: "workflow/rules/yousef/checks.smk"
include: "workflow/rules/origin.smk"
include: "workflow/rules/detector.smk"
include: "workflow/rules/genome.smk"
include: "workflow/rules/genome_benchmarks.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/run.smk"


rule all:
    default_target: True
    input:
        rules.write_report.output.page,
        rules.lopes.input,
        rules.yousef.input,
        rules.provenance.input,
