import shutil
from pathlib import Path

from tiny_study import tables

WITHOUT_ACCOUNTING = [
    *("--slurm-no-account", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "1"),
]


def test_slurm_gives_the_local_run_s_tables(from_wheel, tmp_path):
    local = from_wheel.quick_tables
    shutil.rmtree(from_wheel.prefix.with_name("cache"))  # so that jobs compile at the same time
    from_wheel.crossmir(tmp_path, "config")
    output = from_wheel.crossmir(
        tmp_path,
        *("run", "--quick", "--profile", "config/slurm", "--retries", "0", *WITHOUT_ACCOUNTING),
        wrapper=[Path(__file__).with_name("with_slurm.sh")],
    )
    assert output.count("has been submitted with SLURM jobid") > 20
    assert tables(tmp_path, "quick") == local
