"""Each probe against a calculation that shares no code with it."""

import math

import numpy as np
import pytest
import torch

from seq2seq import Seq2SeqError
from seq2seq.probes.gates import gate_activity, state_path
from seq2seq.probes.grid import explain_sequence_mask
from seq2seq.probes.judging import judge
from seq2seq.probes.loss import book_loss_example, loss_of_pairs, trace_with_masks
from seq2seq.probes.occlusion import occlude
from seq2seq.probes.padding import padding_drift
from seq2seq.probes.shapes import tensor_shapes
from tests.conftest import bundled

TEXT = "The cat drinks milk."
both_models = pytest.mark.parametrize("name", ["en-fr", "en-fr-classic"])


@torch.no_grad()
def chances(translator, source, target):
    """(steps, vocab), from torch's own layers, with nothing masked."""
    logits, _ = translator.model(torch.tensor([source]), torch.tensor([[2, *target[:-1]]]))
    return logits[0].double().softmax(1).numpy()


def losses(translator, source, target):
    return -np.log(chances(translator, source, target)[range(len(target)), target])


def test_grid():
    steps = explain_sequence_mask([[[1, 2], [3, 4]], [[5, 6], [7, 8]]], [1, 0], -math.inf)
    assert (steps.positions, steps.mask) == ([0, 1], [[True, False], [False, False]])
    assert steps.result == [[[1, 2], [-math.inf] * 2], [[-math.inf] * 2] * 2]


@pytest.mark.parametrize("values", [[[1] * 65], [[1, 2], [3]], [["a"]], [1], [[]]])
def test_a_bad_grid_is_refused(values):
    with pytest.raises(Seq2SeqError):
        explain_sequence_mask(values, [1] * len(values))


def test_the_books_loss_example():
    rows = book_loss_example().rows
    assert [row.loss_by_steps for row in rows] == pytest.approx([2.3026, 1.1513, 0], abs=1e-4)
    assert rows[1].gradient == pytest.approx([math.sqrt(0.9) / 4] * 2 + [0] * 2)


@pytest.mark.parametrize("masked", [True, False])
def test_loss_rows(french, masked):
    pairs = [(TEXT, "Le chat boit du lait."), ("Go.", "Va !")]
    for pair, row in zip(pairs, loss_of_pairs(french, pairs, 12, masked).rows, strict=True):
        trace = french.score(*pair)
        length = len(trace.steps)
        labels, counted = trace.target_ids + [0] * (12 - length), length if masked else 12
        weights, expected = np.arange(12) < counted, losses(french, trace.source_ids, labels)
        error = chances(french, trace.source_ids, labels)
        error[range(12), labels] -= 1
        assert (row.valid_len, row.decoder_input) == (length, ["<bos>", *row.labels[:-1]])
        assert row.unmasked_loss == pytest.approx(expected, abs=1e-4)
        assert row.masked_loss == pytest.approx(expected * weights, abs=1e-4)
        assert row.gradient == pytest.approx(np.linalg.norm(error, axis=1) * weights / 12, abs=1e-5)
        assert row.loss_by_steps == pytest.approx(expected[:counted].sum() / 12, abs=1e-4)
        assert row.loss_by_tokens == pytest.approx(expected[:counted].mean(), abs=1e-4)


@both_models
@torch.no_grad()
def test_padding_moves_only_the_unmasked_run(name):
    translator = bundled(name)
    view, ids = padding_drift(translator, TEXT, 7), list(translator.trace(TEXT).source_ids)
    clean, padded = (
        translator.model.encoder(torch.tensor([row]))[1][-1, 0] for row in (ids, ids + [0] * 7)
    )
    cosine = (clean @ padded / clean.norm() / padded.norm()).item()
    assert view.unmasked.similarity == pytest.approx(cosine, abs=1e-4) and cosine < 0.99
    assert dict(view.masked.curve) == pytest.approx({0: 1, 7: 1, 32: 1}, abs=1e-5)
    alone = padding_drift(translator, TEXT, 4).unmasked.similarity
    assert dict(view.unmasked.curve)[4] == pytest.approx(alone, abs=1e-4)
    assert view.masked.text == translator.translate(TEXT)
    if name == "en-fr":
        assert view.masked.leak == 0 and view.unmasked.leak > 0.01
        assert sum(view.unmasked.attention) == pytest.approx(1, abs=1e-4)


@both_models
@torch.no_grad()
def test_gate_activity_follows_the_real_encoder_and_decoder(name):
    translator = bundled(name)
    trace = translator.trace(TEXT)
    source, inputs = torch.tensor([trace.source_ids]), torch.tensor([[2, *trace.target_ids[:-1]]])
    encoder, decoder = (gate_activity(translator, trace, side) for side in ("encoder", "decoder"))
    assert torch.allclose(
        encoder.gates.hidden[-1], translator.model.encoder(source)[0][:, 0], atol=1e-4
    )
    last = translator.model(source, inputs)[1].hidden[:, 0]
    assert torch.allclose(decoder.gates.hidden[:, -1], last, atol=1e-4)


def test_a_path_in_a_plane_keeps_its_distances():
    plane = torch.linalg.qr(torch.randn(9, 2))[0]
    flat = torch.randn(6, 2)
    path = state_path(flat @ plane.T + 3)
    assert path.explained == pytest.approx(1, abs=1e-5)
    assert torch.allclose(torch.pdist(torch.tensor(path.points)), torch.pdist(flat), atol=1e-4)
    assert state_path(torch.ones(1, 9)).points == [[0, 0]]


@both_models
def test_occlusion(name):
    translator = bundled(name)
    trace = translator.trace(TEXT)
    found, ids = np.array(occlude(translator, trace).loss_increase), trace.source_ids
    whole = losses(translator, ids, trace.target_ids)
    for place in range(len(ids) - 1):
        without = losses(translator, ids[:place] + ids[place + 1 :], trace.target_ids)
        assert found[:, place] == pytest.approx(without - whole, abs=1e-3)


def test_shapes_of_the_classic_model():
    translator = bundled("en-fr-classic")
    trace, size = translator.trace(TEXT), translator.config.architecture
    n, m, e, h = len(trace.source_ids), len(trace.steps), size.embed_size, size.num_hiddens
    assert [(call.name, call.outputs) for call in tensor_shapes(translator, trace)] == [
        ("embedding", [(1, n, e)]),
        ("permute", [(n, 1, e)]),
        ("rnn", [(n, 1, h), (2, 1, h)]),
        ("embedding", [(1, m, e)]),
        ("permute", [(m, 1, e)]),
        ("repeat", [(m, 1, h)]),
        ("cat", [(m, 1, e + h)]),
        ("rnn", [(m, 1, h), (2, 1, h)]),
        ("permute", [(1, m, h)]),
        ("dense", [(1, m, size.target_vocab_size)]),
    ]


def test_the_models_own_words_get_its_own_loss_however_it_spelt_them(french):
    prefix = [french.codec.target.tokens.index(token) for token in ("▁J", "e")]
    own = french.trace("I am tired.", prefix=prefix)
    assert french.score("I am tired.", own.text).target_ids != own.target_ids
    verdict = judge(french, "I am tired.", own.text, prefix=prefix)
    assert verdict.yours.target_ids == verdict.model.target_ids == own.target_ids
    assert verdict.mean_loss == pytest.approx(sum(s.loss for s in own.steps) / len(own.steps))


def test_judging_a_single_word(french):
    assert judge(french, "window", french.translate("window")).chrf == 100
    other = judge(french, "window", "zzz")
    expected = losses(french, other.yours.source_ids, other.yours.target_ids).mean()
    assert (other.chrf, other.mean_loss) == (0, pytest.approx(expected, abs=1e-3))


@both_models
@pytest.mark.parametrize("num_steps", [None, 3, 7, 20])
@torch.no_grad()
def test_a_traces_masks_are_those_of_the_model_on_the_padded_pair(name, num_steps):
    translator = bundled(name)
    texts = [TEXT, "42", "I sing.", "We did not want to wait for the bus."]
    found = trace_with_masks(translator, texts, num_steps)
    assert found.pop(1)[1] is None
    for trace, view in found:
        width, (row,) = view.num_steps, view.rows
        source, labels = (
            torch.tensor([[*ids, *[0] * width][:width]])
            for ids in (trace.source_ids, trace.target_ids)
        )
        shifted = torch.tensor([[2, *labels[0, :-1]]])
        logits, _ = translator.model(source, shifted, (source != 0).sum(dim=1))
        losses = -logits[0].log_softmax(dim=1)[range(width), labels[0]]
        assert row.unmasked_loss == pytest.approx(losses.tolist(), abs=1e-3)
        assert trace.text == translator.translate(trace.source)
