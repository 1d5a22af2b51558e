"""The packed copy of a loaded model's weights gives torch's own numbers, and is never stale."""

import copy
import pickle
import warnings

import pytest
import torch

from seq2seq import Translator
from seq2seq.model import weights
from seq2seq.model.weights import Weight, linear

has_fbgemm = pytest.mark.skipif(
    torch.backends.quantized.engine not in ("x86", "fbgemm"), reason="FBGEMM needs x86"
)
SOURCE, TARGET = torch.tensor([[50, 60, 70, 3], [80, 3, 0, 0]]), torch.tensor([[2, 90, 91]] * 2)


@pytest.fixture
def model():
    """One of its own, as these tests edit it."""
    return Translator.from_pretrained("en-zh").model


def quick_logits(model):
    """Checked against torch's own layers, which run outside inference mode."""
    inputs = (SOURCE, TARGET, torch.tensor([4, 2]))
    with torch.inference_mode():
        quick = model(*inputs)[0]
    with torch.no_grad():
        torch.testing.assert_close(quick, model(*inputs)[0], atol=1e-4, rtol=1e-4)
    return quick


@has_fbgemm
def test_a_loaded_model_multiplies_only_through_fbgemm_and_without_a_warning(monkeypatch):
    monkeypatch.delattr(torch.nn.functional, "linear")
    with warnings.catch_warnings(), torch.inference_mode():
        warnings.simplefilter("error")
        assert Translator.from_pretrained("en-fr").translate("Thank you.") == "Merci."


@has_fbgemm
def test_packing_keeps_every_fp16_value():
    values = torch.arange(-(2**15), 2**15, dtype=torch.int16).view(torch.float16).float()
    weight = Weight(values[values.isfinite()].view(-1, 128))
    with torch.inference_mode():
        assert weight.packed(None, (None, None)) is not None
        assert torch.equal(linear(torch.eye(128), weight, None).T, weight)


def test_weights_that_fp16_would_round_are_not_packed():
    weight = Weight(torch.full((1, 128), 1.0001))
    with torch.inference_mode():
        assert torch.equal(linear(torch.eye(128), weight, None).T, weight)


def test_a_narrow_matrix_is_not_packed_as_that_would_swell_it():
    assert Weight(torch.ones(1000, 2)).packed(None, (None, None)) is None


def test_without_fbgemm_the_numbers_are_the_same(model, monkeypatch):
    expected = quick_logits(model)
    monkeypatch.setattr(weights, "_HAS_FBGEMM", False)
    monkeypatch.setattr(weights, "_FBGEMM", None)
    torch.testing.assert_close(quick_logits(copy.deepcopy(model)), expected, atol=1e-4, rtol=1e-4)


def train_a_step(model):
    model(SOURCE, TARGET)[0].sum().backward()
    quick_logits(model)
    torch.optim.AdamW(model.parameters(), 0.01, fused=True).step()
    model.zero_grad()


def assign(owner, name, value):
    setattr(owner, name, value(getattr(owner, name)))


EDITS = {
    "in place": lambda m: torch.nn.init.zeros_(m.decoder.rnn.weight_hh_l0),
    "through data": lambda m: m.decoder.readout.weight.data[5].zero_(),
    "new data": lambda m: assign(m.encoder.rnn.weight_ih_l0, "data", torch.neg),
    "the bias": lambda m: m.decoder.dense.bias.data.add_(1),
    "the bias's data": lambda m: assign(m.decoder.dense.bias, "data", torch.neg),
    "a new bias": lambda m: assign(m.decoder.dense, "bias", lambda b: torch.nn.Parameter(b + 1)),
    "a state dict": lambda m: m.load_state_dict({k: v / 2 for k, v in m.state_dict().items()}),
    "a fused optimizer": train_a_step,
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_to_the_weights_shows_at_once(model, edit):
    before = quick_logits(model)
    edit(model)
    assert not torch.allclose(quick_logits(model), before, atol=1e-2)


@torch.inference_mode()
def test_a_copy_made_under_inference_mode_works_and_shows_edits(model):
    twin = copy.deepcopy(model)
    torch.testing.assert_close(twin(SOURCE, TARGET)[0], model(SOURCE, TARGET)[0], atol=1e-4, rtol=0)
    twin.decoder.dense.weight.zero_()
    assert torch.equal(twin(SOURCE, TARGET)[0][0, 0], twin.decoder.dense.bias)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_of_a_model_is_whole_and_its_own(model, clone):
    before, twin = quick_logits(model), clone(model)
    torch.testing.assert_close(quick_logits(twin), before, atol=1e-4, rtol=1e-4)
    train_a_step(twin)
    quick_logits(twin)
    assert torch.equal(quick_logits(model), before)
