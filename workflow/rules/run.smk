# What surrounds the jobs: the choice of those to run, a look at the sources, and the last word.

import os

from crossmir.cli.run import BRIEF_VARIABLE
from crossmir.studies import snakemake_patches
from crossmir.studies.progress import show_brief_progress
from crossmir.studies.reruns import follow_fingerprints
from crossmir.studies.settings import exit_on_data_error

snakemake_patches.quote_python_path()

OWN_RULES = [one for one in workflow.rules if one.module_globals is globals()]
COMPUTING_RULES = [one for one in OWN_RULES if one is not rules.download_source.rule]
# A download is named for its address, so neither new code nor a lost record is a reason to repeat it.
follow_fingerprints(COMPUTING_RULES, workflow)
snakemake_patches.ignore_script_date(rules.download_source.rule)
snakemake_patches.report_by_default(rules.finished_results.rule, instead_of="all")

if os.environ.get(BRIEF_VARIABLE):
    show_brief_progress(when_nothing_to_do=name_report)


onstart:
    # Imported here because every job reads this file, and only a real run needs the network.
    from crossmir.datasets.downloads import check_reachable

    with exit_on_data_error():
        check_reachable(
            job.params.source
            for job in workflow.dag.needrun_jobs()
            if job.rule is rules.download_source.rule
        )
    snakemake_patches.fork_jobs(COMPUTING_RULES, workflow)
    snakemake_patches.keep_one_timer(workflow.scheduler)
    snakemake_patches.stop_jobs_on_signal(workflow.scheduler)


onsuccess:
    name_report()
