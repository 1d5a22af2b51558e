"""Pure Python work on millions of rows, shared among processes."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any

_CHUNK_ROWS = 20_000
_FEWEST_CHUNKS = 8  # below this, starting the processes costs more than it saves
_MOST_WORKERS = 16
_inherited: list[Any] = []  # in a worker: the work and its rows


def in_chunks[Row, Result](
    work: Callable[[Sequence[Row]], Result], rows: Sequence[Row]
) -> list[Result]:
    """`work`'s result for each chunk of the rows, in order, whatever the number of cores."""
    chunks = [slice(start, start + _CHUNK_ROWS) for start in range(0, len(rows), _CHUNK_ROWS)]
    # Only a fork inherits `work` as it is, and does not run the caller's script again.
    if sys.platform != "linux" or len(chunks) < _FEWEST_CHUNKS:
        return [work(rows[chunk]) for chunk in chunks]
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, fork, _inherited.extend, ((work, rows),)) as pool:
        return list(pool.map(_work_on, chunks))


def _work_on(chunk: slice) -> Any:
    work, rows = _inherited
    return work(rows[chunk])
