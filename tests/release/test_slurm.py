from pathlib import Path

from installations import tiny_run
from tiny_study import tables

WITHOUT_ACCOUNTING = [
    *("--slurm-no-account", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "1"),
]


def test_slurm_gives_the_local_run_s_tables(from_wheel, unbroken, tmp_path):
    from_wheel.crossmir(tmp_path, "config")
    from_wheel.crossmir(
        tmp_path,
        *(*tiny_run(tmp_path), "--profile", "config/slurm", "--retries", "0", *WITHOUT_ACCOUNTING),
        wrapper=[Path(__file__).with_name("with_slurm.sh")],
    )
    log = "".join(file.read_text() for file in (tmp_path / ".snakemake" / "log").iterdir())
    assert log.count("has been submitted with SLURM jobid") > 20
    assert tables(tmp_path) == tables(unbroken)
    assert from_wheel.is_untouched()
