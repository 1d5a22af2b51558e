"""Batches side by side, each on cores of its own.

That beats sharing every operator among the cores: none idles while Python runs, and none waits
for a thread that another program has pushed aside.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import pairwise
from math import ceil

import torch

_MOST_WORKERS = 4  # each holds a batch in memory, and all share one interpreter


def in_batches[Row, Result](
    work: Callable[[Sequence[Row]], Sequence[Result]],
    rows: Sequence[Row],
    batch_size: int,
    cores: int | None = None,
) -> list[Result]:
    """`work`'s result for each row, in order. `cores` defaults to this thread's torch threads."""
    own_threads = torch.get_num_threads()
    cores = cores or own_threads
    # A lone batch has this thread's cores; to reach more, it must be cut up.
    count = min(max(ceil(len(rows) / batch_size), cores // own_threads), len(rows))
    if count < 2:
        return list(work(rows)) if rows else []
    workers = min(count, cores, _MOST_WORKERS)
    count = min(ceil(count / workers) * workers, len(rows))  # as many for each worker
    edges = [len(rows) * index // count for index in range(count + 1)]
    batches = [rows[start:stop] for start, stop in pairwise(edges)]
    if workers == 1:
        return [result for batch in batches for result in work(batch)]
    threads = (cores // workers,)
    context = copy_context()  # it holds the budget of the request that this work is for
    try:
        with ThreadPoolExecutor(workers, "batch", torch.set_num_threads, threads) as pool:
            done = pool.map(lambda batch: context.copy().run(work, batch), batches)
            return [result for results in done for result in results]
    finally:
        torch.set_num_threads(own_threads)  # the workers' number had become new threads' default
