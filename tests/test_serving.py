"""The options of `seq2seq serve`. No test opens a tunnel: Gradio's is replaced by a recorder."""

import os
import shutil
import socket
from contextlib import closing

import gradio as gr
import httpx
import pytest
from gradio import networking
from gradio_client import Client

from benchmarks import harness
from seq2seq import Seq2SeqError
from seq2seq.cli.commands import app
from tests.test_server import api, ask


@pytest.fixture
def tunnels(monkeypatch):
    opened = []

    def record(local_host, local_port, **options):
        opened.append(local_port)
        return "https://class.invalid"

    monkeypatch.setattr(networking, "setup_tunnel", record)
    return opened


@pytest.fixture
def serve(monkeypatch, tunnels, toy):
    """Runs the command in this process, and returns at the point where it would wait."""
    started = []
    monkeypatch.setattr(gr.Blocks, "block_thread", lambda demo: started.append(demo))
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr("gradio.context.Context.id", 0)  # components are numbered in each process
    monkeypatch.setenv("SEQ2SEQ_MODEL", str(toy))

    def start(*options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        app(["serve", "--port", str(port), *map(str, options)], standalone_mode=False)
        server = harness.Server(f"http://127.0.0.1:{port}/", os.getpid())
        return server, started[-1]

    yield start
    for demo in started:
        demo.close(verbose=False)


def test_no_tunnel_is_opened_unasked_even_on_kaggle(serve, tunnels, monkeypatch):
    monkeypatch.setenv("KAGGLE_KERNEL_RUN_TYPE", "Interactive")
    _, demo = serve()
    assert demo.is_hosted_notebook and not tunnels


def test_share_prints_the_link_of_one_tunnel(serve, tunnels, capsys):
    _, demo = serve("--share")
    assert tunnels == [demo.server_port]
    assert "https://class.invalid" in capsys.readouterr().out


def test_a_password_guards_the_page_and_the_api(serve):
    server, _ = serve("--auth", "ann:open:sesame")
    page = harness.ask_body({"view": "translate", "text": "two"})
    for route, body in (("component_server/", page), ("call/translate", {"data": ["two"]})):
        assert httpx.post(f"{server.url}gradio_api/{route}", json=body).status_code == 401
    assert "numbers (local)" not in httpx.get(server.url).text
    for name, password in (("ann", "open"), ("bob", "open:sesame")):
        form = {"username": name, "password": password}
        assert httpx.post(f"{server.url}login", data=form).status_code == 400
    options = {"auth": ("ann", "open:sesame"), "verbose": False, "analytics_enabled": False}
    with closing(Client(server.url, **options)) as client:
        assert client.predict("two ten", api_name="/translate") == "deux dix"


def test_a_class_signs_in_with_any_name_and_keeps_its_link(serve, browser, monkeypatch):
    monkeypatch.setenv("SEQ2SEQ_AUTH", "芝麻开门")
    server, _ = serve()
    with browser.new_page() as page:
        page.goto(f"{server.url}#text=two%20ten")
        page.locator("input[type=text]").fill("Li")
        page.locator("input[type=password]").fill("芝麻开门")
        page.keyboard.press("Enter")
        page.get_by_text("dix").first.wait_for()
        assert page.locator(".lens textarea").first.input_value() == "two ten"


@pytest.mark.parametrize("auth", ["", "ann:"])
def test_an_empty_password_is_refused(serve, auth):
    with pytest.raises(Seq2SeqError, match="password is empty"):
        serve("--auth", auth)


def test_two_runs_are_served_even_if_their_folders_have_one_name(serve, toy, tmp_path):
    other = shutil.copytree(toy, tmp_path / "second run" / toy.name)
    (other / "README.md").write_text("The second run.", encoding="utf-8")
    server, _ = serve("--model", toy, "--model", other)
    cards = [ask(server, {"view": "card", "model": name}) for name in ("", "numbers (local 2)")]
    assert ["second run" in card["result"]["html"] for card in cards] == [False, True]
    assert api(server, "two", "numbers (local 2)") == ("complete", ["deux"])
    assert str(tmp_path) not in httpx.get(server.url).text


def test_the_queue_keeps_no_growing_record_of_calls(serve, monkeypatch):
    monkeypatch.setattr("seq2seq.ui.queueing._UNCOLLECTED_CALLS", 2)
    server, demo = serve()
    for _ in range(4):
        assert api(server, "two") == ("complete", ["deux"])
    queue = demo._queue
    assert (len(queue.event_analytics), len(queue.pending_event_ids_session)) == (1, 2)
    assert queue.cached_event_analytics_summary == {"functions": {}}
