import os
import signal
import subprocess
import sys

import pytest

from crossmir.studies.launcher import Launcher

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux only")


@pytest.fixture(scope="module")
def launcher():
    return Launcher(os.environ | {"GREETING": "hello"})


@pytest.fixture
def run(launcher, tmp_path):
    def run_code(code):
        (tmp_path / "job.py").write_text(f"import os, sys\nos.chdir({str(tmp_path)!r})\n{code}")
        launcher.run(str(tmp_path / "job.py"))

    return run_code


def test_a_job_finds_the_libraries_and_its_environment_but_nothing_of_the_last_job(run, tmp_path):
    run("sys.modules['pandas'].left_behind = True")
    run("open('seen', 'w').write(f\"{__name__} {os.environ['GREETING']} {dir(sys.modules['pandas'])}\")")
    seen = (tmp_path / "seen").read_text()
    assert seen.startswith("__main__ hello")
    assert "left_behind" not in seen


def test_a_failed_job_logs_its_error_and_its_cost(run, tmp_path):
    with pytest.raises(subprocess.CalledProcessError):
        run("from crossmir.studies.jobs import start_job\nstart_job('log')\nraise OSError('disk full')")
    log = (tmp_path / "log").read_text()
    assert "OSError: disk full" in log
    assert "cost:" in log


@pytest.mark.parametrize(
    ("code", "status"), [("sys.exit(3)", 3), ("os.kill(os.getpid(), 9)", -signal.SIGKILL)]
)
def test_a_job_s_status_is_passed_on(run, code, status):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run(code)
    assert failure.value.returncode == status
