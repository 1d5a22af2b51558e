"""Simulated visitors, who send what the page would send, and keep a log of the replies."""

import http.client
import json
import random
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import brotli

from benchmarks.harness import Server, ask_body

KEYSTROKE_SECONDS = 0.2  # 60 words a minute
_READING_SECONDS = (5, 15)  # after typing a sentence
_LOOKING_SECONDS = (3, 8)  # after a click
_HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "br"}


@dataclass(frozen=True)
class Exchange:
    text: str
    seconds: float
    answered: bool
    translation: str | None = None  # if the reply shows one


class Connection:
    """It stays open between requests, as a browser's does."""

    def __init__(self, server: Server, session: str) -> None:
        self._http = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
        self._session = session
        self._used_at = 0.0

    def ask(self, request: Mapping[str, object]) -> Any:
        reply = self._send("component_server/", ask_body(request, self._session))
        return json.loads(json.loads(reply))

    def call_api(self, text: str) -> Exchange:
        sent = time.perf_counter()
        event = json.loads(self._send("call/translate", {"data": [text]})).get("event_id")
        stream = self._send(f"call/translate/{event}").decode() if event else ""
        _, answered, data = stream.partition("event: complete\ndata: ")
        translation = json.loads(data)[0] if answered else None
        return Exchange(text, time.perf_counter() - sent, bool(answered), translation)

    def _send(self, path: str, body: object = None) -> bytes:
        if time.perf_counter() - self._used_at > 3:
            self._http.close()  # the server is about to
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self._http.request(method, f"/gradio_api/{path}", content, _HEADERS)
        response = self._http.getresponse()
        reply = response.read()
        self._used_at = time.perf_counter()
        return brotli.decompress(reply) if response.getheader("Content-Encoding") else reply


class Student:
    """Types a sentence of their own, clicks an example or opens a view, each as often."""

    def __init__(self, server: Server, seed: int, own: list[str], examples: list[str]) -> None:
        self.log: list[Exchange] = []
        self._random = random.Random(seed)
        self._own: Iterator[str] = iter(own)
        self._examples = examples
        self._main, self._aside = Connection(server, str(seed)), Connection(server, str(seed))
        self._drawing = ThreadPoolExecutor(1)
        self._diagram: Future[Any] | None = None
        self._shown: dict[str, Any] = {}
        self._has_diagram = False

    def attend(self, seconds: float) -> list[Exchange]:
        end, action = time.perf_counter() + seconds, self._click_an_example
        time.sleep(self._random.uniform(0, _LOOKING_SECONDS[1]))
        with self._drawing:
            while time.perf_counter() < end:
                action()
                pause = _READING_SECONDS if action == self._type else _LOOKING_SECONDS
                time.sleep(max(0, min(self._random.uniform(*pause), end - time.perf_counter())))
                action = self._random.choice((self._type, self._click_an_example, self._open))
        return self.log

    def _type(self) -> None:
        """One request is in flight at a time, and the next carries all that was typed meanwhile."""
        sentence, start, length = next(self._own), time.perf_counter(), 1
        while length < len(sentence):
            self._translate(sentence[:length])
            until_next_key = start + length * KEYSTROKE_SECONDS - time.perf_counter()
            if until_next_key > 0:  # the page asks for no diagram of a sentence that has changed
                if not self._diagram or self._diagram.done():
                    self._draw(wait=False)
                time.sleep(until_next_key)
            length = max(length, int((time.perf_counter() - start) / KEYSTROKE_SECONDS)) + 1
        self._translate(sentence)
        self._draw(wait=True)

    def _click_an_example(self) -> None:
        self._translate(self._random.choice(self._examples))
        self._draw(wait=True)

    def _open(self) -> None:
        text, shown = self._shown["text"], self._shown
        views: list[dict[str, Any]] = [
            {"view": "diagram", "training": True, **shown},
            {"view": "diagram", "cell": {"side": "decoder", "layer": 0, "step": 1}, **shown},
            {"view": "states", "side": "encoder", "layer": 0, "quantity": "hidden", **shown},
            {"view": "occlusion", **shown},
            {"view": "padding", "text": text, "pads": 4},
            {"view": "loss", "pairs": [[text, text]]},
        ]
        self._ask(self._main, self._random.choice(views))

    def _translate(self, text: str) -> None:
        request = {"view": "translate", "text": text, "with_diagram": True}
        if result := self._ask(self._main, request):
            self._has_diagram = bool(result.get("diagram"))
            target = [step["token_id"] for step in result["trace"]["steps"]]
            self._shown = {"text": text, "target": target}

    def _draw(self, wait: bool) -> None:
        if not self._has_diagram:
            request = {"view": "diagram", **self._shown}
            self._diagram = self._drawing.submit(self._ask, self._aside, request)
            if wait:
                self._diagram.result()

    def _ask(self, connection: Connection, request: dict[str, Any]) -> Any:
        sent = time.perf_counter()
        result = connection.ask(request).get("result")
        took, translation = time.perf_counter() - sent, None
        if result and request["view"] in ("translate", "diagram"):
            translation = result.get("trace", result)["text"]
        self.log.append(Exchange(request.get("text", ""), took, bool(result), translation))
        return result
