"""What the gateway keeps, and the models that reach it from inside the process."""

import asyncio
import json
import re

import pytest

from seq2seq import Translator
from seq2seq.errors import InputError
from seq2seq.ui import answers
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.shelf import Loading, Shelf
from seq2seq.ui.tabs import REQUESTS
from tests.conftest import run
from tests.hostile import endless


@pytest.fixture
def gateway(toy):
    return Gateway(Shelf(str(toy)))


@pytest.fixture
def examples(gateway):
    return [example.source for example in gateway.shelf.get("").config.examples]


@pytest.fixture
def worked(gateway, monkeypatch):
    """The requests that reached a worker."""
    seen, real = [], gateway.light.run

    def record(request, translator):
        seen.append(request)
        return real(request, translator)

    monkeypatch.setattr(gateway.light, "run", record)
    return seen


def ask(gateway, *payloads):
    async def at_once():
        return await asyncio.gather(*map(gateway.ask, payloads))

    return list(map(json.loads, run(at_once())))


def test_an_example_is_worked_out_once_for_each_setting(gateway, examples, worked):
    greedy = {"view": "translate", "text": examples[0]}
    cell = {"view": "diagram", "text": examples[0], "target": [5]}
    cell |= {"cell": {"side": "decoder", "layer": 0, "step": 0}}
    distinct = [greedy, greedy | {"beam_size": 2}, greedy | {"text": examples[1]}, cell]
    first = ask(gateway, *distinct, *distinct)
    assert first == ask(gateway, *distinct) * 2
    assert len(worked) == len({json.dumps(reply["result"]) for reply in first}) == 4


def test_a_lone_translation_brings_the_diagram_that_its_own_request_would_get(gateway, examples):
    about = {"text": f"{examples[0]} {examples[1]}", "beam_size": 2, "prefix": [5]}
    wish = {"view": "translate", "with_diagram": True}
    found = ask(gateway, wish | about)[0]["result"]
    target = [step["token_id"] for step in found["trace"]["steps"]]
    (apart,) = ask(gateway, {"view": "diagram", "target": target} | about)
    # One pass runs on over padding, which moves the last digits of a probability.
    ours, theirs = (
        re.split(r"(\d+\.[\de-]+)", json.dumps(one)) for one in (found["diagram"], apart["result"])
    )
    assert ours[::2] == theirs[::2]
    assert [*map(float, ours[1::2])] == pytest.approx([*map(float, theirs[1::2])], abs=1e-5)
    assert not ask(gateway, wish | {"text": "42"})[0]["result"].get("diagram")

    crowd = [REQUESTS["translate"](text=text, with_diagram=True) for text in examples[:2]]
    assert not any("diagram" in one for one in crowd[0].answer_all(crowd, gateway.shelf.get("")))


def test_nothing_that_a_visitor_typed_is_kept(gateway, examples, worked):
    for typed in (
        {"view": "translate", "text": "my secret"},
        {"view": "judge", "text": examples[0], "translation": "my secret"},
        {"view": "loss", "pairs": [[examples[0], "my secret"]]},
    ):
        worked.clear()
        assert "result" in ask(gateway, typed, typed)[0]
        assert len(worked) == 2


def test_the_cache_is_bounded_and_keeps_no_refusal(gateway, examples, worked, monkeypatch):
    one, two = ({"view": "translate", "text": examples[0], "num_steps": n} for n in (30, 31))
    monkeypatch.setattr(answers, "MAX_BYTES", 1.5 * len(run(gateway.ask(one))) + 200)
    for payload in (two, two, one):
        ask(gateway, payload)
    assert [request.num_steps for request in worked] == [30, 31, 30]
    monkeypatch.setattr("seq2seq.ui.admission.MAX_WAIT_SECONDS", -1)
    assert ask(gateway, two)[0]["kind"] == "busy"
    monkeypatch.setattr("seq2seq.ui.admission.MAX_WAIT_SECONDS", 20)
    assert "result" in ask(gateway, two)[0]


def test_a_model_in_memory_gets_no_hook_and_its_edits_show(toy):
    mine = Translator.from_pretrained(toy)
    gateway = Gateway(Shelf(in_memory={"mine": mine}))
    request = {"view": "trace", "text": mine.config.examples[0].source}
    before = ask(gateway, request)
    mine.model.decoder.dense.bias.data[5] += 1
    assert ask(gateway, request) != before
    assert gateway.shelf.default == "mine" and not mine.model.encoder.embedding._forward_pre_hooks


def test_a_source_supplies_its_own_names_under_a_budget(gateway):
    made = {"run:ready": Translator(endless(words=200_000)), "run:training": Loading(3, 10)}
    gateway.shelf.sources["run:"] = made.__getitem__
    loss = {"view": "loss", "pairs": [["go", "1"]] * 8, "num_steps": 160}
    refused, waiting = ask(gateway, *(loss | {"model": name} for name in made))
    assert (refused["kind"], waiting) == ("budget", {"loading": {"done": 3, "total": 10}})
    assert not set(made) & set(gateway.shelf.names)


def test_a_service_is_asked_every_time_and_its_errors_are_replies(gateway):
    left = [2, 1]

    async def take(fields):
        if not left:
            raise InputError(f"No more {fields['what']}.")
        return left.pop()

    gateway.services["take"] = take
    replies = ask(gateway, *[{"view": "take", "what": "runs"}] * 3)
    assert replies == [{"result": 1}, {"result": 2}, {"error": "No more runs.", "kind": "input"}]


def test_calls_to_the_api_in_one_batch_get_what_each_gets_alone(french):
    texts = ["Go.", "", "My aunt keeps bees.\nWe eat. 🎉"]
    together = REQUESTS["text"].answer_all([REQUESTS["text"](text=text) for text in texts], french)
    assert [result.text for result in together] == [french.translate(text) for text in texts]
