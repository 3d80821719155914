"""Shared by the benchmarks: time crossmir beside a peer in the same run, on one thread."""

import subprocess
import sys
import time
from pathlib import Path

CROSSMIR = Path(sys.executable).with_name("crossmir")

# A process inherits its parent's peak memory, so a small one starts the program and reports on it.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cpu_seconds(work, repeats=1):
    """The least processor time that work() takes; call it once beforehand to compile."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        work()
        best = min(best, time.process_time() - start)
    return best


def program_cost(*command, cwd=None):
    """A program's elapsed seconds and peak megabytes."""
    usage = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *command], cwd=cwd)
    seconds, peak = map(float, usage.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(task, ours, peer, theirs):
    print(f"{task}: crossmir {ours:.4g} s, {peer} {theirs:.4g} s, {theirs / ours:.1f} times", flush=True)
