"""Many visitors at once, on a server of our own on the loopback interface."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.harness import Server, serve
from benchmarks.sentences import sentences
from benchmarks.timing import Row, median_ms
from benchmarks.visitors import Connection, Exchange, Student
from seq2seq import Translator

VISITORS = 100
_SECONDS = 60
_API_PAUSE_SECONDS = 2
_HEAVY_VISITORS = 30
_WITHOUT_CACHE = """\
from seq2seq.ui import app, gateway
gateway.is_public = lambda request, config: False
app.launch(app.build())
"""


def crowd() -> Iterator[Row]:
    yield from classroom()
    with serve() as server:
        yield from api_clients(server)
        yield from heavy_requests(server)


def classroom() -> Iterator[Row]:
    examples = [example.source for example in Translator.from_pretrained().config.examples]
    texts = sentences("short", VISITORS * 10)  # no two visitors type the same one
    for cache, command in (("with", ["app.py"]), ("without", ["-c", _WITHOUT_CACHE])):
        with serve((sys.executable, *command)) as server:

            def attend(n: int) -> list[Exchange]:
                return Student(server, n, texts[n::VISITORS], examples).attend(_SECONDS)

            yield _at_once(f"A class of {VISITORS}, {cache} the cache", server, attend)


def api_clients(server: Server) -> Iterator[Row]:
    calls = _SECONDS // _API_PAUSE_SECONDS
    texts, alone = sentences("short", VISITORS * calls), Connection(server, "alone")
    yield Row("`/translate`, one short sentence", f"{median_ms(alone.call_api, texts[:30]):.0f} ms")

    def call(n: int) -> list[Exchange]:
        connection, start, log = Connection(server, str(n)), time.perf_counter(), []
        for turn, text in enumerate(texts[n::VISITORS]):
            due = start + (turn + n / VISITORS) * _API_PAUSE_SECONDS
            time.sleep(max(0, due - time.perf_counter()))
            log.append(connection.call_api(text))
        return log

    yield _at_once(f"`/translate`, {VISITORS} clients every {_API_PAUSE_SECONDS} s", server, call)


def heavy_requests(server: Server) -> Iterator[Row]:
    heavy = {"view": "translate", "text": " ".join(sentences("long", 60))[:5000], "beam_size": 16}
    typist, *others = (Connection(server, str(n)) for n in range(_HEAVY_VISITORS + 1))
    with ThreadPoolExecutor(_HEAVY_VISITORS) as threads:
        running = threads.submit(others[0].ask, heavy)
        keystrokes = [{"view": "translate", "text": text} for text in sentences("short", 20)]
        beside = median_ms(typist.ask, keystrokes)
        running.result()
        replies = list(threads.map(lambda visitor: visitor.ask(heavy), others))
    yield Row("A keystroke beside 5,000 characters at beam 16", f"{beside:.0f} ms")
    busy = sum(reply.get("kind") == "busy" for reply in replies)
    yield Row(
        f"{_HEAVY_VISITORS} such requests at once",
        f"{busy} told busy, {_megabytes(server):.0f} MB",
        "recovered" if "result" in typist.ask(heavy) else "did not recover",
    )


def _at_once(work: str, server: Server, visit: Callable[[int], list[Exchange]]) -> Row:
    Connection(server, "first").ask({"view": "translate", "text": "Hello."})
    cpu_before, memory = _cpu_seconds(server), [_megabytes(server)]
    with ThreadPoolExecutor(VISITORS) as threads:
        visits = [threads.submit(visit, n) for n in range(VISITORS)]
        while not all(one.done() for one in visits):
            time.sleep(0.25)
            memory.append(_megabytes(server))
    log = [exchange for one in visits for exchange in one.result()]
    cpu_ms = 1000 * (_cpu_seconds(server) - cpu_before) / len(log)
    cuts = statistics.quantiles((1000 * exchange.seconds for exchange in log), n=20)
    return Row(
        f"{work}, {len(log):,} requests",
        f"median {cuts[9]:.0f} ms, 95% within {cuts[18]:.0f} ms",
        f"{sum(not exchange.answered for exchange in log)} unanswered, {_count_wrong(log)} wrong; "
        f"{cpu_ms:.1f} ms of CPU each; {memory[0]:.0f} MB before and {max(memory):.0f} MB at most",
    )


def _count_wrong(log: list[Exchange]) -> int:
    """Translations that are not the library's."""
    shown = [exchange for exchange in log if exchange.translation is not None]
    texts = sorted({exchange.text for exchange in shown})
    results = Translator.from_pretrained().translate_in_detail(texts)
    right = {text: result.text.strip() for text, result in zip(texts, results, strict=True)}
    return sum(exchange.translation != right[exchange.text] for exchange in shown)


def _cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.pid).cpu_times()
    return times.user + times.system


def _megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6
