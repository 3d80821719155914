import os
import shutil
import subprocess
import sys

import pytest

from crossmir.kernel_cache import COMPILING

KERNEL = """
from crossmir.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), double(0.5), sum(double.stats.cache_hits.values()))
"""
COMPILED, LOADED = ("42 1.0 0\n", f"{COMPILING}\n"), ("42 1.0 2\n", "")


def run(folder, cache, code=KERNEL):
    script = folder / "script.py"
    script.write_text(code)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    done = subprocess.run(
        [sys.executable, script], env=environment, text=True, capture_output=True, check=True
    )
    return done.stdout, done.stderr


@pytest.fixture(scope="module")
def filled_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    assert run(folder, folder / "cache") == COMPILED
    return folder / "cache"


@pytest.fixture
def cache(filled_cache, tmp_path):
    return shutil.copytree(filled_cache, tmp_path / "cache")


def test_the_same_code_is_compiled_once_wherever_it_is_installed(tmp_path, cache):
    assert run(tmp_path, cache) == LOADED


def test_cut_and_damaged_files_are_replaced(tmp_path, cache):
    cut, damaged = cache.rglob("*.nbc")
    cut.write_bytes(cut.read_bytes()[:2000])
    whole = damaged.read_bytes()
    damaged.write_bytes(whole[:500] + bytes(200) + whole[700:])

    assert [run(tmp_path, cache), run(tmp_path, cache)] == [COMPILED, LOADED]


def test_an_edit_compiles_again_and_clears_only_our_long_unused_folders(tmp_path, cache):
    (recent,) = cache.iterdir()
    unused, foreign = cache / "0123456789abcdef", cache / "another_program"
    for folder in (unused, foreign):
        shutil.copytree(recent, folder)
        os.utime(folder, (0, 0))

    assert run(tmp_path, cache, KERNEL.replace("2 *", "3 *"))[0] == "63 1.5 0\n"
    assert [folder.exists() for folder in (recent, unused, foreign)] == [True, False, True]


def test_kernels_run_without_a_writable_cache(tmp_path):
    assert run(tmp_path, "/dev/null/cache") == COMPILED
