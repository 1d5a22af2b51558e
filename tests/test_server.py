"""The HTTP API and the guards around it."""

import asyncio
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from gradio_client import Client
from pydantic_core import to_jsonable_python

from benchmarks import harness
from seq2seq.errors import InputError
from seq2seq.ui.admission import Lane
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.shelf import Shelf
from seq2seq.ui.tabs.translate import Translate
from tests.conftest import bundled, command
from tests.typed import CASES


def api(server, *data):
    """As the docs do it with curl. Gives the last event's name and data."""
    url = f"{server.url}gradio_api/call/translate"
    event = httpx.post(url, json={"data": data}).json()["event_id"]
    name, payload = httpx.get(f"{url}/{event}", timeout=60).text.strip().splitlines()[-2:]
    return name.removeprefix("event: "), json.loads(payload.removeprefix("data: "))


def ask(server, request):
    url = f"{server.url}gradio_api/component_server"
    return json.loads(httpx.post(url, json=harness.ask_body(request), timeout=60).json())


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may own this thread's event loop
        return thread.submit(asyncio.run, coroutine).result()


def leaves(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [len(value), *(leaf for item in items for leaf in leaves(item))]
    return [value]


@pytest.mark.parametrize("name", CASES)
def test_typed_text(server, name):
    model, text, _ = CASES[name]
    assert api(server, text, model) == ("complete", [bundled(model).translate(text)])


def test_gradio_client(server, french):
    client = Client(server.url, verbose=False, analytics_enabled=False)
    assert client.predict("I sing.", api_name="/translate") == french.translate("I sing.")
    client.close()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (["a" * 5001], "limit is 5,000"),
        (["Hi.", "en-fr", 17], "1 to 16"),
        ([5], "string"),
        (["Hi.", "/tmp"], "not a Hub id"),
        (["今天很冷。"], "source language"),
    ],
    ids=range(5),
)
def test_the_api_refuses_with_a_reason(server, data, message):
    name, payload = api(server, *data)
    assert name == "error" and message in str(payload)


@pytest.mark.parametrize(
    "request_",
    [
        None,
        {"view": "nothing"},
        {"view": "translate"},
        {"view": "translate", "text": "a" * 5001},
        {"view": "translate", "text": "Hi.", "num_steps": 10**6},
        {"view": "translate", "text": "Hi.", "prefix": [-1]},
        {"view": "grid", "values": [[1] * 65], "valid_len": [1], "fill": "0"},
        {"view": "grid", "values": [[1]], "valid_len": [1], "fill": "x"},
        {"view": "loss", "pairs": [["Hi.", "Salut."]] * 9},
        {"view": "padding", "text": "Hi.", "pads": 33},
        {"view": "occlusion", "text": "...", "target": [3]},
        {"view": "occlusion", "text": "Hi.", "target": []},
        {"view": "shapes", "text": "Hi.", "target": [8000]},
        {"view": "trace", "text": "word " * 900},
    ],
    ids=range(14),
)
def test_the_pages_call_refuses_with_a_sentence(server, request_):
    assert ask(server, request_)["error"].endswith(".")


def test_large_bodies_and_gradios_file_routes_are_refused(server):
    join = f"{server.url}gradio_api/queue/join"
    assert httpx.post(join, json={"data": ["a" * 300_000]}).status_code == 413
    assert httpx.post(join, content=iter([b"{}"])).status_code == 411
    assert httpx.post(f"{server.url}gradio_api/upload", files={"files": b"x"}).status_code == 404
    for path in ("gradio_api/file=app.py", "monitoring", "runs", "static/..%2f..%2f..%2froutes.py"):
        assert httpx.get(server.url + path).status_code in (403, 404)


def test_it_listens_on_localhost_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


def test_visitors_at_once_each_get_their_own_answer(server):
    asked = [(["en-fr", "en-zh"][n % 2], f"I have {n + 20} books.") for n in range(16)]
    with ThreadPoolExecutor(16) as visitors:
        answers = list(visitors.map(lambda pair: api(server, pair[1], pair[0])[1][0], asked))
    assert answers == [bundled(model).translate(text) for model, text in asked]


@pytest.mark.parametrize("options", [{}, {"num_steps": 5, "beam_size": 1, "prefix": [300]}])
def test_keystrokes_answered_in_one_batch_get_what_each_gets_alone(french, options):
    texts = [
        "Go.",
        "",
        "My aunt keeps bees behind her house.",
        "今天很冷。",
        "I sing. We eat. 🎉 Hi",
    ]
    requests = [Translate(text=text, **options) for text in texts]
    requests.append(Translate(text="It rains. We stay at home.", sentence=0, **options))
    together = Translate.answer_all(requests, french)
    alone = [Translate.answer_all([request], french)[0] for request in requests]
    expected = pytest.approx(leaves(to_jsonable_python(alone)), abs=1e-4)
    assert leaves(to_jsonable_python(together)) == expected


def test_waiting_keystrokes_share_a_batch_and_an_error_stays_with_its_sender(monkeypatch):
    release, sizes = threading.Event(), []

    def answer_all(requests, translator):
        release.wait(30)
        sizes.append(len(requests))
        if any(request.text == "bad" for request in requests):
            raise InputError("Bad.")
        return [request.text for request in requests]

    monkeypatch.setattr(Translate, "answer_all", staticmethod(answer_all))
    lane = Lane(workers=1, places=9, batch_size=3)
    requests = [Translate(text="first", beam_size=2)]  # of another kind: it holds the worker
    requests += [Translate(text=text) for text in ("a", "bad", "c", "d", "e")]

    async def crowd():
        waiting = [asyncio.create_task(lane.run(request, None)) for request in requests]
        await asyncio.sleep(0)
        release.set()
        return await asyncio.gather(*waiting, return_exceptions=True)

    assert list(map(str, run(crowd()))) == ["first", "a", "Bad.", "c", "d", "e"]
    assert sizes == [1, 3, 1, 1, 1, 2]


def test_heavy_requests_fill_only_their_own_lane_and_it_recovers(monkeypatch):
    release = threading.Event()

    def answer_all(requests, translator):
        return [len(request.text) < 9 or release.wait(30) for request in requests]

    monkeypatch.setattr(Translate, "answer_all", staticmethod(answer_all))
    gateway = Gateway(Shelf("en-zh"))
    heavy, light = ({"view": "translate", "text": text} for text in ("Go on. " * 500, "Go on."))

    async def crowd():
        waiting = [asyncio.create_task(gateway.ask(heavy)) for _ in range(6)]
        await asyncio.sleep(0)
        during = [await gateway.ask(heavy), await gateway.ask(light)]
        release.set()
        await asyncio.gather(*waiting)
        return [json.loads(reply) for reply in (*during, await gateway.ask(heavy))]

    refused, served, recovered = run(crowd())
    assert (refused["kind"], served, recovered) == ("busy", {"result": True}, {"result": True})


def test_a_staged_space_starts_behind_a_proxy_and_sends_nothing_through_it(toy, tmp_path, hub):
    staged = command("deploy", "a/b", "--model", toy, "--hardware", "cpu", "--dry-run", tmp_path)
    assert staged.returncode == 0
    proxy = dict.fromkeys(("http_proxy", "https_proxy"), hub.url) | {
        "no_proxy": "",
        "NO_PROXY": "",
    }
    with harness.serve(cwd=tmp_path, env=proxy) as space:
        assert api(space, "two ten") == ("complete", ["deux dix"])
    assert hub.requests == []


def test_a_wheel_works_outside_the_checkout(tmp_path, french):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path, harness.ROOT], check=True, capture_output=True)
    assert (tmp_path / "seq2seq/py.typed").exists()
    assert (tmp_path / "seq2seq/checkpoints/zh-en/model.safetensors").exists()
    with harness.serve((sys.executable, "-m", "seq2seq", "serve"), cwd=tmp_path) as installed:
        assert api(installed, "I sing.") == ("complete", [french.translate("I sing.")])
