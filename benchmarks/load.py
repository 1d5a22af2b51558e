"""Many visitors at once, on a server of our own on the loopback interface."""

import http.client
import json
import statistics
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.harness import Server, ask_body, serve
from benchmarks.sentences import sentences
from benchmarks.timing import Row, median_ms
from seq2seq import Translator

VISITORS = 30
_KEYSTROKE_SECONDS = 0.2  # 60 words a minute
_REQUESTS = 10_000


class Visitor:
    def __init__(self, server: Server, name: str) -> None:
        self.name = name
        self.address = urlsplit(server.url).netloc

    def send(self, path: str, body: object = None) -> str:
        connection = http.client.HTTPConnection(self.address, timeout=60)
        method, headers = "GET" if body is None else "POST", {"Content-Type": "application/json"}
        connection.request(method, f"/gradio_api/{path}", body and json.dumps(body), headers)  # type: ignore[arg-type]
        reply = connection.getresponse().read().decode()
        connection.close()
        return reply

    def ask(self, request: Mapping[str, object]) -> Any:
        return json.loads(json.loads(self.send("component_server", ask_body(request, self.name))))

    def call_api(self, text: str) -> str:
        event = json.loads(self.send("call/translate", {"data": [text]}))["event_id"]
        return self.send(f"call/translate/{event}")

    def type(self, texts: list[str], count: int) -> list[tuple[str, str, float]]:
        """As the page does: one request in flight, then whatever has been typed meanwhile."""
        typed = [text[:end] for text in texts for end in range(1, len(text) + 1)]
        start, place, log = time.perf_counter(), 0, []
        for _ in range(count):
            sent, text = time.perf_counter(), typed[place % len(typed)]
            reply = self.ask({"view": "translate", "text": text})
            now = time.perf_counter()
            shown = " ".join(sentence["text"] for sentence in reply["result"]["sentences"])
            log.append((text, shown, now - sent))
            place = max(place + 1, int((now - start) / _KEYSTROKE_SECONDS))
            time.sleep(max(0, start + place * _KEYSTROKE_SECONDS - now))
        return log


def crowd() -> Iterator[Row]:
    texts = sentences("short", VISITORS * 4)
    with serve() as server, ThreadPoolExecutor(VISITORS) as threads:
        visitors = [Visitor(server, str(number)) for number in range(VISITORS)]

        def megabytes() -> str:
            return f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f}"

        def type_at_once(count: int) -> list[tuple[str, str, float]]:
            def one(n: int) -> list[tuple[str, str, float]]:
                return visitors[n].type(texts[n::VISITORS], -(-count // VISITORS))

            return [entry for log in threads.map(one, range(VISITORS)) for entry in log]

        yield Row(
            "HTTP API, one short sentence", f"{median_ms(visitors[0].call_api, texts[:30]):.0f} ms"
        )
        type_at_once(1500)
        log, memory = [], [megabytes()]
        for _ in range(2):
            log += type_at_once(_REQUESTS // 2)
            memory.append(megabytes())
        distinct = sorted({text for text, _, _ in log})
        right = dict(zip(distinct, Translator.from_pretrained().translate(distinct), strict=True))
        wrong = sum(answer != right[text].strip() for text, answer, _ in log)
        cuts = statistics.quantiles((1000 * took for _, _, took in log), n=20)
        yield Row(
            f"{VISITORS} visitors typing, {len(log):,} requests",
            f"median {cuts[9]:.0f} ms, 95% {cuts[18]:.0f} ms",
            f"{wrong} wrong answers",
        )
        yield Row("Memory before, halfway and after", ", ".join(memory) + " MB")

        heavy = {
            "view": "translate",
            "text": " ".join(sentences("long", 60))[:5000],
            "beam_size": 16,
        }
        running = threads.submit(visitors[1].ask, heavy)
        beside = median_ms(
            lambda text: visitors[0].ask({"view": "translate", "text": text}), texts[:20]
        )
        running.result()
        yield Row("A keystroke beside 5,000 characters at beam 16", f"{beside:.0f} ms")
        replies = list(threads.map(lambda visitor: visitor.ask(heavy), visitors))
        busy = sum(reply.get("kind") == "busy" for reply in replies)
        recovered = "result" in visitors[0].ask(heavy)
        yield Row(
            f"{VISITORS} such requests at once",
            f"{busy} told busy, {megabytes()} MB",
            "recovered" if recovered else "did not recover",
        )
