"""The Train tab: how soon it shows something, and what it costs everyone else."""

import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from typing import Any, NamedTuple

import psutil

from benchmarks.harness import Server, serve
from benchmarks.sentences import sentences
from benchmarks.timing import Row, seconds
from benchmarks.visitors import KEYSTROKE_SECONDS, Connection
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.run import FRAMES

_CLASS = 40
_EXPERIMENTS = 4  # more than take turns, so one waits
_RESTING_SHARE = 0.2  # of a core


class Times(NamedTuple):
    first_point: float
    end: float


def _request(viewer: str, exercise: str, **shared: Any) -> dict[str, Any]:
    asked = asdict(EXERCISES[exercise])
    return asked | {"view": "train", "viewer": viewer, "shared": asked["shared"] | shared}


def _watch(server: Server, viewer: str, exercise: str, **shared: Any) -> Times:
    """As the page does, from the click to the last frame."""
    connection, request = Connection(server, viewer), _request(viewer, exercise, **shared)
    start = time.perf_counter()
    arrivals: list[float] = []
    while True:
        news = connection.ask(request | {"skip": len(arrivals)})["result"]
        arrivals += [time.perf_counter() - start] * len(news["record"]["runs"][0]["frames"])
        if len(arrivals) > FRAMES:
            return Times(arrivals[0], arrivals[-1])
        time.sleep(news["pause"])


def _type_during(server: Server, runs: Sequence[Future[Times]], texts: Sequence[str]) -> str:
    """Each key is a new text, so none is answered from the cache."""
    connection, delays = Connection(server, "typist"), []
    for typed in (text[:length] for text in texts for length in range(8, len(text) + 1)):
        if all(run.done() for run in runs):
            break
        sent = time.perf_counter()
        assert "result" in connection.ask({"view": "translate", "text": typed})
        delays.append(1000 * (time.perf_counter() - sent))
        time.sleep(KEYSTROKE_SECONDS)
    cuts = statistics.quantiles(delays, n=20, method="inclusive")
    return f"median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms"


def _cpu_seconds(server: Server) -> float:
    return sum(psutil.Process(server.pid).cpu_times()[:2])


def _wait_for_rest(server: Server) -> None:
    while psutil.Process(server.pid).cpu_percent(interval=0.25) > 100 * _RESTING_SHARE:
        pass


def live_training() -> Iterator[Row]:
    default, *others = EXERCISES
    texts = sentences("short", 40)
    with serve() as server, ThreadPoolExecutor(_CLASS) as threads:
        Connection(server, "first").ask({"view": "translate", "text": "Hello."})
        _wait_for_rest(server)

        before = _cpu_seconds(server)
        alone = _watch(server, "alone", default)
        cost = _cpu_seconds(server) - before
        yield Row("Train tab: first point, on a fresh server", f"{alone.first_point:.2f} s", "1 s")
        yield Row("The default pair of runs", f"{alone.end:.1f} s", "15 s")

        # The seeds differ, so that no exercise finds its first run already made by another.
        times = {name: _watch(server, name, name, seed=n % 5) for n, name in enumerate(others, 1)}
        slowest = max(times, key=lambda name: times[name].end)
        latest = max(one.first_point for one in times.values())
        yield Row(
            f"The slowest exercise, `{slowest}`",
            f"{times[slowest].end:.1f} s",
            f"every first point within {latest:.2f} s",
        )

        before = _cpu_seconds(server)
        runs = [threads.submit(_watch, server, str(n), default, seed=1) for n in range(_CLASS)]
        typing = _type_during(server, runs, texts[:20])
        end, spent = max(run.result().end for run in runs), _cpu_seconds(server) - before
        yield Row(
            f"{_CLASS} visitors click one exercise, and one types",
            f"{end:.1f} s, {spent:.1f} s of CPU",
            f"{cost:.1f} s of CPU for one alone",
        )
        yield Row("A keystroke meanwhile", typing, "200 ms")

        names = others[:_EXPERIMENTS]
        runs = [threads.submit(_watch, server, name, name, dropout=0.1) for name in names]
        typing = _type_during(server, runs, texts[20:])
        yield Row(f"A keystroke while {len(names)} different experiments train", typing, "200 ms")
        for run in runs:
            run.result()

        Connection(server, "gone").ask(_request("gone", default, steps=1280))
        yield Row(
            "An abandoned run stops after", f"{seconds(lambda: _wait_for_rest(server)):.1f} s"
        )
        memory = psutil.Process(server.pid).memory_info().rss
        yield Row("Memory after all these", f"{memory / 1e6:.0f} MB")
