# What happens before the first job. A workflow has only one such handler.

from crossmir.settings import exit_on_data_error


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
