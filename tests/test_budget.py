"""A request's budget of memory, time and reply size."""

import asyncio
import itertools
import json
import threading
import weakref
from collections import Counter
from types import SimpleNamespace

import pytest
import torch
from torch.overrides import TorchFunctionMode

from seq2seq import Translator, budget
from seq2seq.budget import Budget, within
from seq2seq.errors import BudgetError
from seq2seq.probes import occlusion
from seq2seq.ui import admission
from seq2seq.ui import gateway as gateway_module
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.pricing import meter, shape_of
from seq2seq.ui.shelf import Shelf
from seq2seq.ui.tabs import REQUESTS
from tests.conftest import run
from tests.hostile import endless

GUEST = "someone/hostile"
LONG = "go " * 100


class Largest(TorchFunctionMode):
    """Notes the largest tensor that is made, in bytes."""

    size = 0

    def __torch_function__(self, function, types, arguments=(), options=None):
        made = function(*arguments, **(options or {}))
        if isinstance(made, torch.Tensor):
            self.size = max(self.size, made.numel() * 4)
        return made


class Held(TorchFunctionMode):
    """Notes the most bytes that new tensors hold at once."""

    def __init__(self):
        super().__init__()
        self.most, self._sizes = 0, weakref.WeakKeyDictionary()

    def __torch_function__(self, function, types, arguments=(), options=None):
        made = function(*arguments, **(options or {}))
        if isinstance(made, torch.Tensor) and not isinstance(made._base, torch.nn.Parameter):
            self._sizes[made.untyped_storage()] = made.untyped_storage().nbytes()
            self.most = max(self.most, sum(self._sizes.values()))
        return made


class Calls(TorchFunctionMode):
    """Counts the calls of each function."""

    def __init__(self):
        super().__init__()
        self.names = Counter()

    def __torch_function__(self, function, types, arguments=(), options=None):
        self.names[function.__name__] += 1
        return function(*arguments, **(options or {}))


def answer(translator, view, **fields):
    request = REQUESTS[view](**fields)
    return request.answer_all([request], translator)


@pytest.fixture(scope="module")
def wordy():
    return meter(Translator(endless(words=20_000)))


@pytest.fixture
def gateway():
    return Gateway(Shelf("en-zh"))


@pytest.fixture
def stopped_clock(monkeypatch):
    """Leaves the prices alone to decide, however slow this machine is."""
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: 0))


async def ask(gateway, **payload):
    while "loading" in (reply := json.loads(await gateway.ask(payload))):
        await asyncio.sleep(0.01)
    return reply


@pytest.mark.parametrize(
    ("view", "fields"),
    [
        ("loss", {"pairs": [["go", "1"]] * 8, "num_steps": 160}),
        ("translate", {"text": "go", "num_steps": 160}),
        ("trace", {"text": LONG}),
        ("trace", {"text": LONG, "drifting": True}),
        ("judge", {"text": "go", "translation": "1 " * 200}),
        ("padding", {"text": LONG, "pads": 3}),
        ("occlusion", {"text": "go go", "target": [5] * 200}),
        ("text", {"text": "go .\n" * 100, "beam_size": 16}),
        ("diagram", {"text": "go", "target": [5] * 200}),
        ("diagram", {"text": "go", "target": [5], "training": True, "reference": "1 " * 200}),
        ("diagram", {"text": "go", "target": [5] * 4, "mistake": True, "beam_size": 16}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_view_is_refused_before_it_takes_the_memory(wordy, view, fields):
    with (
        pytest.raises(BudgetError, match="4 MB of memory"),
        within(Budget(1000, 4_000_000), shape_of(wordy)),
        Largest() as largest,
    ):
        answer(wordy, view, **fields)
    assert largest.size < 1_000_000


@pytest.mark.parametrize(
    "shape",
    [
        {"cell": "lstm", "layers": 8, "bidirectional": True},
        {"cell": "rnn", "layers": 8},
        {"attention": "additive"},
        {"attention": True, "encoder_hiddens": 2},
        {"encoder_hiddens": 256, "cell": "lstm"},
    ],
    ids=str,
)
def test_each_architecture_is_priced_above_what_its_diagram_holds(shape):
    translator = meter(Translator(endless(**{"num_hiddens": 64} | shape)))
    fields = {"text": "go " * 30, "target": [5] * 30, "training": True}
    answer(translator, "diagram", **fields)  # the weights are packed once, for every request
    with Held() as held:
        answer(translator, "diagram", **fields)
    with (
        pytest.raises(BudgetError, match="memory"),
        within(Budget(1000, held.most), shape_of(translator)),
    ):
        answer(translator, "diagram", **fields)


@pytest.mark.parametrize("shape", [{}, {"cell": "rnn"}, {"attention": "additive"}], ids=str)
@pytest.mark.parametrize("view", ["occlusion", "diagram"])
@pytest.mark.parametrize("steps", [1, 20], ids=["encoder", "decoder"])
def test_the_deadline_stops_a_call_between_its_steps(shape, view, steps, monkeypatch):
    translator, calls = meter(Translator(endless(**shape))), Calls()
    monkeypatch.setattr(occlusion, "in_batches", lambda work, rows, *_: work(rows))  # one thread
    clock = SimpleNamespace(monotonic=lambda: 11 * (calls.names["tanh_"] >= steps))
    monkeypatch.setattr(budget, "time", clock)
    with (
        pytest.raises(BudgetError, match="10 seconds"),
        within(Budget(10, 10**9), shape_of(translator)),
        calls,
    ):
        answer(translator, view, text="go go go", target=[5] * 50)
    assert calls.names["tanh_"] == steps


def test_outside_a_request_nothing_is_refused(wordy):
    assert len(wordy.trace(LONG).steps) > 200


def test_wide_embeddings_and_long_tokens_are_priced_too():
    for shape in ({"embed_size": 8192}, {"word_bytes": 256, "book_steps": 256}):
        translator = meter(Translator(endless(**shape)))
        with (
            pytest.raises(BudgetError, match="memory"),
            within(Budget(1000, 4_000_000), shape_of(translator)),
        ):
            translator.translate([LONG] * 16)


def test_only_the_code_view_pays_for_the_copy_that_torch_makes_of_an_lstms_weights():
    translator = meter(Translator(endless(cell="lstm", encoder_hiddens=512)))
    fields = {"text": "go", "target": [5]}
    with within(
        Budget(1000, translator.model.encoder.rnn.weight_hh_l0.nbytes), shape_of(translator)
    ):
        with Calls() as calls:
            answer(translator, "translate", text="go")
            answer(translator, "diagram", **fields)
            answer(translator, "occlusion", **fields)
        assert "lstm" not in calls.names and "sigmoid" in calls.names
        with pytest.raises(BudgetError, match="memory"):
            answer(translator, "diagram", code="sentence", **fields)


def test_the_clock_stops_a_search_between_two_steps(monkeypatch):
    translator, steps = meter(Translator(endless())), []
    translator.model.decoder.embedding.register_forward_hook(lambda *call: steps.append(1))
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    with (
        pytest.raises(BudgetError, match="limit of 10 seconds"),
        within(Budget(10, 10**9), shape_of(translator)),
    ):
        translator.translate("go")
    assert 0 < len(steps) < 10


@pytest.mark.usefixtures("stopped_clock")
def test_one_call_that_would_outlast_the_deadline_never_starts():
    translator = meter(Translator(endless(layers=16, num_hiddens=64)))
    with (
        pytest.raises(BudgetError, match="seconds"),
        within(Budget(0.05, 10**9), shape_of(translator)),
        Largest() as largest,
    ):
        translator.encode([[4] * 256] * 16)
    assert largest.size <= 4 * 256 * 16  # only the ids


@pytest.mark.usefixtures("stopped_clock")
def test_a_copy_of_a_bundled_model_gets_every_view_as_a_guest(hub, gateway, french):
    hub.repos[GUEST] = french.checkpoint.files()
    text = "My brother walks to the station every morning, and he reads a book on the train."
    about = {"model": GUEST, "text": text}
    target = list(french.trace(text).target_ids)
    for payload in (
        {"view": "translate", "beam_size": 16, **about},
        {"view": "occlusion", "target": target, **about},
        {"view": "diagram", "target": target, "mistake": True, "code": "sentence", **about},
        {"view": "loss", "model": GUEST, "pairs": [[text, "Il marche."]] * 8, "num_steps": 60},
    ):
        assert "result" in run(ask(gateway, **payload)), payload["view"]


@pytest.mark.usefixtures("stopped_clock")
def test_the_hosts_models_can_afford_the_largest_loss_view(gateway):
    pairs = [["I sing.", "Je chante."]] * 8
    reply = run(ask(gateway, view="loss", model="en-fr", pairs=pairs, num_steps=160))
    assert len(reply["result"]["rows"]) == 8


def test_a_reply_past_the_limit_is_refused_on_the_page_and_in_the_api(gateway, monkeypatch):
    monkeypatch.setattr(gateway_module, "MAX_REPLY_BYTES", 300)
    assert run(ask(gateway, view="translate", text="I sing."))["kind"] == "budget"
    with pytest.raises(BudgetError, match="for a reply"):
        run(gateway.answer({"view": "text", "text": "I sing.\n" * 60}))


def test_guests_at_work_hold_up_neither_typing_nor_the_hosts_long_texts(hub, gateway, monkeypatch):
    hub.repos[GUEST] = endless().files()
    release = threading.Event()

    def answer_all(requests, translator):
        return [not request.model or release.wait(30) for request in requests]

    monkeypatch.setattr(REQUESTS["translate"], "answer_all", staticmethod(answer_all))

    async def crowd():
        await ask(gateway, view="model", model=GUEST)
        texts = ("go", "go", LONG * 10, LONG * 10)
        guests = [ask(gateway, view="translate", model=GUEST, text=text) for text in texts]
        working = asyncio.gather(*guests)
        served = [await ask(gateway, view="translate", text=text) for text in texts[1:3]]
        still_working = not working.done()
        release.set()
        await working
        return served, still_working

    assert run(crowd()) == ([{"result": True}] * 2, True)


def test_a_request_that_has_waited_too_long_is_dropped(gateway, monkeypatch):
    monkeypatch.setattr(admission, "MAX_WAIT_SECONDS", -1)
    assert run(ask(gateway, view="translate", text="I sing."))["kind"] == "busy"
