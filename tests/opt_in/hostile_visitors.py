"""Sends the dearest requests for the dearest valid models, while another visitor types.

It runs on Linux, where a process's memory can be capped. Run it with `pytest -s` to see figures.
"""

import itertools
import re
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks import harness
from tests.hostile import endless
from tests.test_server import ask

ROOM_BYTES = 800_000_000  # of address space for data, beyond what the idle server has
MOST_MEGABYTES = 1000  # of the server's own: a system that is short drops the libraries' pages
MODELS = {
    "million-words": {"words": 1_000_000},
    "huge-tokens": {"word_bytes": 500_000},
    "most-words": {"words": 100_000},
    "most-words-book": {"words": 100_000, "book_steps": 256},
    "long-tokens-book": {"words": 64, "word_bytes": 256, "book_steps": 256},
    "wide-embeddings": {"embed_size": 8192},
    "deep": {"layers": 16, "num_hiddens": 256, "attention": True},
    "largest": {"num_hiddens": 2300},
    "largest-too": {"num_hiddens": 2290},
    "deep-lstm": {"layers": 16, "num_hiddens": 430, "cell": "lstm", "bidirectional": True},
    "wide-lstm": {"num_hiddens": 2000, "cell": "lstm"},
    "largest-rnn": {"num_hiddens": 4000, "cell": "rnn"},
    "additive": {"num_hiddens": 2000, "attention": "additive"},
    "small-additive": {"num_hiddens": 128, "attention": "additive", "book_steps": 256},
    "bridge-up": {"num_hiddens": 3000, "encoder_hiddens": 2, "attention": True, "cell": "rnn"},
    "bridge-down": {"encoder_hiddens": 3400, "cell": "lstm"},
}
LONG = "go " * 250
DIAGRAM = {"view": "diagram", "text": LONG, "target": [5] * 256}
REQUESTS = [
    {"view": "translate", "text": "go ."},
    {"view": "translate", "text": "go\n" * 1666, "beam_size": 16},
    {"view": "translate", "text": "go\n" * 1666, "beam_size": 1},
    {"view": "trace", "text": LONG, "beam_size": 16, "drifting": True},
    {"view": "loss", "pairs": [[LONG, "1"]] * 8, "num_steps": 160},
    {"view": "loss", "pairs": [["go", "1"]], "num_steps": 60},
    {"view": "occlusion", "text": LONG, "target": [5] * 256},
    {"view": "states", "text": LONG, "target": [5] * 256}
    | {"side": "decoder", "layer": 0, "quantity": "hidden"},
    {"view": "padding", "text": LONG, "pads": 32, "beam_size": 16},
    {"view": "diagram", "text": "go .", "target": [5] * 20},
    DIAGRAM | {"training": True, "cell": {"side": "decoder", "layer": 0, "step": 255}},
    DIAGRAM | {"training": True, "code": "sentence", "bleu": 4, "reference": "1 " * 250},
    DIAGRAM | {"mistake": True, "beam_size": 16},
    DIAGRAM | {"edits": {"hidden": [0], "wrong": [0, 6]}, "code": "sentence"},
]


def settled(server, request):
    while "loading" in (reply := ask(server, request)) or reply.get("kind") == "busy":
        time.sleep(0.2)
    return reply


def megabytes(server, name):
    status = Path(f"/proc/{server.pid}/status").read_text(encoding="ascii")
    return round(int(re.search(rf"{name}:\s+(\d+)", status)[1]) * 1024 / 1e6)


def type_until(server, stop):
    text, waits = "My sister reads a book every evening.", []
    for length in itertools.cycle(range(1, len(text))):
        started = time.monotonic()
        assert "result" in ask(server, {"view": "translate", "text": text[:length]})
        waits.append(time.monotonic() - started)
        if stop.wait(0.15):
            return waits


def test_hostile_models_get_messages_and_typing_goes_on(hub):
    for name, shape in MODELS.items():
        hub.repos[f"hostile/{name}"] = endless(**shape).files()
    stop = threading.Event()
    with harness.serve() as server, ThreadPoolExecutor(1) as visitor:
        settled(server, {"view": "translate", "text": "Hello."})
        idle, process = megabytes(server, "VmRSS"), psutil.Process(server.pid)
        cap = process.memory_info().data + ROOM_BYTES
        process.rlimit(psutil.RLIMIT_DATA, (cap, cap))
        typing = visitor.submit(type_until, server, stop)
        try:
            for name in MODELS:
                model = {"model": f"hostile/{name}"}
                refused = "error" in settled(server, {"view": "model", **model})
                for request in REQUESTS[:1] if refused else REQUESTS:
                    started = time.monotonic()
                    reply = settled(server, request | model)
                    seconds, peak = time.monotonic() - started, megabytes(server, "VmHWM")
                    outcome = reply.get("error", "answered").partition(";")[0]
                    print(f"{name:17}{request['view']:10}{seconds:5.1f} s {peak:5} MB  {outcome}")
                    assert "result" in reply or reply["kind"] in ("budget", "limit")
        finally:
            stop.set()
        waits, peak = typing.result(), megabytes(server, "VmHWM")
        libraries = megabytes(server, "RssFile")
        print(f"Idle: {idle} MB. Peak: {peak} MB, of which {libraries} MB are mapped libraries.")
        print(f"Keystrokes: median {statistics.median(waits):.3f} s, longest {max(waits):.3f} s.")
        assert peak - libraries < MOST_MEGABYTES
