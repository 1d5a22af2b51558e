"""Clocks, and the row that each benchmark reports."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Row(NamedTuple):
    work: str
    result: str
    reference: str = ""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_seconds(work: Callable[[], object]) -> float:
    return min(seconds(work) for _ in range(3))


def median_ms[Item](work: Callable[[Item], object], items: Iterable[Item]) -> float:
    return 1000 * statistics.median(seconds(lambda item=item: work(item)) for item in items)  # type: ignore[misc]
