# What happens before the first job.

import shlex
import sys

from crossmir.studies.settings import exit_on_data_error

# Snakemake writes Python's path into its shell commands unquoted, so a space in it would fail every job.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)


onstart:
    # Imported here because every job reads this file, and only a real run needs the network.
    from crossmir.datasets.downloads import check_reachable

    with exit_on_data_error():
        check_reachable(
            job.params.source for job in workflow.dag.needrun_jobs() if job.rule.name == "download_source"
        )
    # Under a limit on the rate of jobs, each job leaves Snakemake a timer that polls every second from then on.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
