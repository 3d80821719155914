from snakemake.utils import min_version

from crossmir.studies.settings import check_config

min_version("9.27")


check_config(config)  # over the defaults in config/config.yaml


include: "workflow/rules/common.smk"
include: "workflow/rules/start.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/motifs.smk"
include: "workflow/rules/classifiers.smk"
include: "workflow/rules/detection.smk"
include: "workflow/rules/checks.smk"
include: "workflow/rules/origin.smk"
include: "workflow/rules/origin_model.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/scan.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        REPORT,


onsuccess:
    if any(REPORT in job.output for job in workflow.dag.jobs):
        print(f"Open the report: {Path(REPORT).resolve()}")
