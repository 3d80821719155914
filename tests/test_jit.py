import os
import subprocess
import sys

KERNEL = """
from crossmir.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


def value_and_cache_hits(folder, cache):
    script = folder / "script.py"
    if not script.exists():
        script.write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, script], env=environment, text=True).split()


def test_a_kernel_is_compiled_once(tmp_path):
    assert [value_and_cache_hits(tmp_path, tmp_path / "cache") for _ in range(2)] == [
        ["42", "0"],
        ["42", "1"],
    ]


def test_without_a_writable_cache_nothing_is_kept_where_an_edit_would_be_missed(tmp_path):
    assert value_and_cache_hits(tmp_path, "/dev/null/cache") == ["42", "0"]
    assert not list(tmp_path.rglob("*.nbi"))
