"""The HTTP API and the guards around it."""

import asyncio
import json
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import psutil
import pytest
from gradio_client import Client
from pydantic_core import to_jsonable_python

from benchmarks import harness
from seq2seq.budget import Budget
from seq2seq.errors import InputError
from seq2seq.hub.space import stage_space
from seq2seq.hub.staging import space_files
from seq2seq.ui.admission import Lane
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.shelf import Shelf
from seq2seq.ui.tabs.translate import Translate
from tests.conftest import HUB, bundled, run
from tests.typed import CASES

JSON = {"Content-Type": "application/json"}


def api(server, *data):
    """As the docs do it with curl. Gives the last event's name and data."""
    url = f"{server.url}gradio_api/call/translate"
    event = httpx.post(url, json={"data": data}).json()["event_id"]
    name, payload = httpx.get(f"{url}/{event}", timeout=60).text.strip().splitlines()[-2:]
    return name.removeprefix("event: "), json.loads(payload.removeprefix("data: "))


def ask(server, request):
    url = f"{server.url}gradio_api/component_server/"
    body = json.dumps(harness.ask_body(request))  # with escapes, as half a character needs
    return json.loads(httpx.post(url, content=body, headers=JSON, timeout=60).json())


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
    ("request_", "reason"),
    [
        (None, "no known view"),
        ({"view": "nothing"}, "no known view"),
        ({"view": "translate"}, "text: Field required"),
        ({"view": "translate", "text": "a" * 5001}, "limit is 5,000"),
        ({"view": "translate", "text": "Hi.", "num_steps": 10**6}, "num_steps .* 1 to 160"),
        ({"view": "translate", "text": "Hi.", "prefix": [-1]}, "forced token"),
        ({"view": "translate", "text": "Hi \ud83d"}, "half of a character"),
        ({"view": "model", "model": "a/\udc00"}, "half of a character"),
        ({"view": "model", "\udc00": 1}, "half of a character"),
        ({"view": "grid", "values": [[1] * 65], "valid_len": [1], "fill": "0"}, "64"),
        ({"view": "grid", "values": [[1]], "valid_len": [1], "fill": "x"}, "fill value"),
        ({"view": "loss", "pairs": [["Hi.", "Salut."]] * 9}, "pairs.* 8"),
        ({"view": "padding", "text": "Hi.", "pads": 33}, "pads .* 0 to 32"),
        ({"view": "occlusion", "text": "...", "target": [3]}, "Type a sentence"),
        ({"view": "occlusion", "text": "Hi.", "target": []}, "no translation"),
        ({"view": "occlusion", "text": "Hi.", "target": [10**6]}, "forced token"),
        ({"view": "trace", "text": "word " * 900}, "tokens; the limit is 256"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_pages_call_refuses_with_its_reason(server, request_, reason):
    assert re.search(reason, ask(server, request_)["error"])


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_held_to_its_limit_however_it_is_sent(server, french, chunked):
    def send(text):
        body = json.dumps({"data": [text]}).encode()
        content = iter([body[:5], body[5:]]) if chunked else body
        return httpx.post(f"{server.url}gradio_api/run/translate", content=content, headers=JSON)

    assert send("I sing.").json()["data"] == [french.translate("I sing.")]
    refused = send("a" * 300_000)
    assert refused.status_code == 413 and "256,000 bytes" in refused.json()["error"]


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("call/translate", b'{"data": ["Hi \\ud83d"]}', "half of a character"),
        ("queue/join", b'{"data": ["Hi"], "session_hash": "\\ud83d"}', "half of a character"),
        ("component_server/", b'{"data": {}, "fn_name": "\\ud83d"}', "half of a character"),
        ("component_server/", b'{"data": "caf\xe9"}', "not JSON"),
        ("component_server/", b'{"data": ', "not JSON"),
    ],
    ids=range(5),
)
def test_a_malformed_body_gets_a_message(server, route, body, reason):
    refused = httpx.post(f"{server.url}gradio_api/{route}", content=body, headers=JSON)
    assert refused.status_code == 400 and reason in refused.json()["error"]


def test_gradios_file_routes_are_refused(server):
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
    release, batches = threading.Event(), []

    def answer_all(requests, translator):
        release.wait(30)
        batches.append([request.text for request in requests])
        if any(request.text == "bad" for request in requests):
            raise InputError("Bad.")
        return [request.text for request in requests]

    monkeypatch.setattr(Translate, "answer_all", staticmethod(answer_all))
    lane, translator = Lane(Budget(1, 1), workers=1, places=9, batch_size=3), Shelf("en-zh").get("")
    requests = [Translate(text="first", beam_size=2)]  # of another kind: it holds the worker
    requests += [Translate(text=text) for text in ("a", "bad", "c", "d", "e")]

    async def crowd():
        waiting = [asyncio.create_task(lane.run(request, translator)) for request in requests]
        await asyncio.sleep(0)
        release.set()
        return await asyncio.gather(*waiting, return_exceptions=True)

    assert list(map(str, run(crowd()))) == ["first", "a", "Bad.", "c", "d", "e"]
    assert any("bad" in batch and len(batch) > 1 for batch in batches)
    assert all(len(batch) <= 3 for batch in batches)
    assert all(batch == ["first"] for batch in batches if "first" in batch)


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


@pytest.fixture(scope="module")
def space(toy, tmp_path_factory):
    """A staged Space, under a root path, on a machine whose outward proxy is the stand-in Hub."""
    folder = tmp_path_factory.mktemp("space")
    stage_space(folder, "a/b", str(toy), "cpu")
    HUB.reset()
    env = {"http_proxy": HUB.url, "https_proxy": HUB.url, "no_proxy": "", "NO_PROXY": ""}
    env |= {"SYSTEM": "spaces", "SPACE_ID": "a/b", "GRADIO_ROOT_PATH": "/lens"}
    with harness.serve(cwd=folder, env=env) as running:
        yield running


@pytest.mark.parametrize("prefix", ["", "lens/"])
def test_a_space_answers_whether_or_not_the_proxy_takes_off_its_root_path(space, prefix):
    site = replace(space, url=space.url + prefix)
    assert api(site, "two ten") == ("complete", ["deux dix"])
    assert httpx.get(site.url).status_code == 200
    assert httpx.get(f"{site.url}monitoring").json() == {"error": "There is no such page."}
    assert HUB.requests == []


def test_a_space_opened_by_its_own_address_asks_for_nothing_outside(space, browser):
    outside = []

    def stop(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_page() as page:
        page.route(lambda url: not url.startswith(space.url), stop)
        page.goto(f"{space.url}lens/")
        page.locator(".lens textarea").first.fill("two ten")
        page.get_by_text("dix").first.wait_for()
    assert outside == []


def test_a_wheel_works_outside_the_checkout(tmp_path, french):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path, harness.ROOT], check=True, capture_output=True)
    assert (tmp_path / "seq2seq/py.typed").exists()
    assert (tmp_path / "seq2seq/checkpoints/zh-en/model.safetensors").exists()
    with harness.serve((sys.executable, "-m", "seq2seq", "serve"), cwd=tmp_path) as installed:
        assert api(installed, "I sing.") == ("complete", [french.translate("I sing.")])
    deploy = [sys.executable, "-m", "seq2seq", "deploy", "a/b", "--hardware", "cpu", "--dry-run"]
    subprocess.run([*deploy, "staged"], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "staged/README.md").read_bytes() == space_files("en-fr", False)["README.md"]
