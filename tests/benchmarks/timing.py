"""Shared by the benchmarks: time crossmir beside a peer in the same run, on one thread."""

import time


def cpu_seconds(work, repeats=1):
    """The least processor time that work() takes; call it once beforehand to compile."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        work()
        best = min(best, time.process_time() - start)
    return best


def report(task, ours, peer, theirs):
    print(f"{task}: crossmir {ours:.4g} s, {peer} {theirs:.4g} s, {theirs / ours:.1f} times", flush=True)
