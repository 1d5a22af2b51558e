"""The Train tab: how soon it shows something, and what it costs everyone else."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import psutil

from benchmarks.harness import Server, serve
from benchmarks.load import VISITORS, Visitor
from benchmarks.sentences import sentences
from benchmarks.timing import Row
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.run import FRAMES

_POLL_SECONDS = 0.12  # the page's
_RESTING_SHARE = 0.2  # of a core


class Times(NamedTuple):
    first_point: float
    end: float


def _request(visitor: Visitor, exercise: str, **shared: Any) -> dict[str, Any]:
    asked = asdict(EXERCISES[exercise])
    return asked | {"view": "train", "viewer": visitor.name, "shared": asked["shared"] | shared}


def _watch(visitor: Visitor, exercise: str, **shared: Any) -> Times:
    """As the page does, from the click to the last frame."""
    request, start, arrivals = _request(visitor, exercise, **shared), time.perf_counter(), [0.0]
    while True:
        reply = visitor.ask(request | {"skip": len(arrivals) - 1})
        if reply.get("kind") != "busy":
            frames = reply["result"]["record"]["runs"][0]["frames"]
            arrivals += [time.perf_counter() - start] * len(frames)
        if len(arrivals) > FRAMES + 1:
            return Times(arrivals[1], arrivals[-1])
        time.sleep(_POLL_SECONDS)


def _cpu_seconds(server: Server) -> float:
    return sum(psutil.Process(server.pid).cpu_times()[:2])


def _seconds_until_rest(server: Server) -> float:
    start = time.perf_counter()
    while psutil.Process(server.pid).cpu_percent(interval=0.25) > 100 * _RESTING_SHARE:
        pass
    return time.perf_counter() - start - 0.25


def live_training() -> Iterator[Row]:
    default = next(iter(EXERCISES))
    with serve() as server, ThreadPoolExecutor(VISITORS) as threads:
        visitors = [Visitor(server, str(number)) for number in range(VISITORS)]
        first, typist = visitors[0], Visitor(server, "typist")
        typist.type(["Hello."], 3)

        before = _cpu_seconds(server)
        alone = _watch(first, default)
        cost = _cpu_seconds(server) - before
        yield Row("Train tab: first point, on a fresh server", f"{alone.first_point:.2f} s", "1 s")
        yield Row("The default pair of runs", f"{alone.end:.1f} s", "15 s")

        # Each has a seed of its own as far as they go, so that few find a run already made.
        times = {name: _watch(first, name, seed=n % 4 + 1) for n, name in enumerate(EXERCISES)}
        slowest = max(times, key=lambda name: times[name].end)
        latest = max(one.first_point for one in times.values())
        yield Row(
            f"The slowest exercise, `{slowest}`",
            f"{times[slowest].end:.1f} s",
            f"every first point within {latest:.2f} s",
        )

        before = _cpu_seconds(server)
        together = list(threads.map(partial(_watch, exercise=default, seed=2), visitors))
        end, spent = max(one.end for one in together), _cpu_seconds(server) - before
        yield Row(
            f"{VISITORS} visitors click one exercise",
            f"{end:.1f} s, {spent:.1f} s of CPU",
            f"{cost:.1f} s of CPU for one",
        )

        names = list(EXERCISES)[:4]
        busy = [
            threads.submit(_watch, visitors[n], one, dropout=0.1) for n, one in enumerate(names)
        ]
        delays = [1000 * took for _, _, took in typist.type(sentences("short", 4), 60)]
        assert not all(one.done() for one in busy), "training must outlast the typing"
        cuts = statistics.quantiles(delays, n=20)
        yield Row(
            f"A keystroke while {len(names)} different experiments train",
            f"median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms",
            "200 ms",
        )
        for one in busy:
            one.result()

        first.ask(_request(first, default, steps=1280))
        yield Row("An abandoned run stops after", f"{_seconds_until_rest(server):.1f} s")
        yield Row(
            "Memory after all these", f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB"
        )
