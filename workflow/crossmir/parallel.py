"""Work on several cores with threads, which is enough because kernels release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor


def available_cores() -> int:
    """Return the number of cores that this process may use, which on a cluster is not the node's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def chunked[Item](
    items: Iterable[Item], cost: Callable[[Item], float], budget: float
) -> Iterator[list[Item]]:
    """Yield consecutive items in lists, each closed as soon as its total cost reaches the budget.

    >>> list(chunked(["a", "bcd", "efgh", "i"], len, 4))
    [['a', 'bcd'], ['efgh'], ['i']]
    """
    chunk, spent = [], 0.0
    for item in items:
        chunk.append(item)
        spent += cost(item)
        if spent >= budget:
            yield chunk
            chunk, spent = [], 0.0
    if chunk:
        yield chunk


def ordered_map[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Generator[Result]:
    """Yield ``work(item)`` for each item, in order, holding at most two items for each thread.

    Work runs outside the calling thread even with ``threads=1``, so that Ctrl-C is heard during a kernel.
    """
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) == 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
