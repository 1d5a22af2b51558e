"""A model from the book's notebook: what is saved behaves as the net did, or nothing is saved."""

import copy
import random
from functools import partial

import pytest
import torch
from torch import nn
from torch.nn.utils import prune

from seq2seq import (
    EncoderDecoder,
    MaskedSoftmaxCELoss,
    Seq2SeqAttentionDecoder,
    Seq2SeqDecoder,
    Seq2SeqEncoder,
    Seq2SeqError,
    Translator,
    save_book_model,
)
from seq2seq.checkpoint.config import BookRules
from seq2seq.probes.gates import gate_activity
from seq2seq.probes.loss import loss_of_pairs
from tests import notebook
from tests.notebook import ENGLISH, FRENCH, NUM_STEPS, Decoder, Encoder, Net, predict

CLASSES = {
    "the book's": (Net, Encoder, Decoder),
    "ours": (EncoderDecoder, Seq2SeqEncoder, Seq2SeqDecoder),
    "our encoder alone": (EncoderDecoder, Seq2SeqEncoder, Decoder),
    "our decoder alone": (Net, Encoder, Seq2SeqDecoder),
    "ours with options": (
        Net,
        partial(Seq2SeqEncoder, bidirectional=True),
        partial(Seq2SeqDecoder, attention=True),
    ),
    "the LSTM exercise": (Net, notebook.LstmEncoder, notebook.LstmDecoder),
    "Bahdanau": (Net, Encoder, notebook.BahdanauDecoder),
    "our Bahdanau": (Net, Encoder, Seq2SeqAttentionDecoder),
    "the English edition": (notebook.EnglishNet, notebook.EnglishEncoder, notebook.EnglishDecoder),
    "ours with a bridge": (
        EncoderDecoder,
        lambda vocab_size, *_: Seq2SeqEncoder(vocab_size, 8, 12, 1, cell="rnn"),
        partial(Seq2SeqDecoder, cell="rnn", output_layer="mlp"),
    ),
}


def build(net=Net, encoder=Encoder, decoder=Decoder):
    return net(encoder(len(ENGLISH), 8, 16, 2, 0.1), decoder(len(FRENCH), 8, 16, 2, 0.1))


def sentences():
    generator, words = random.Random(1), [*notebook.WORDS, "zebra", "GO"]
    made = [" ".join(generator.choices(words, k=n % 8 + 1)) + " ." for n in range(40)]
    return [*made, "go ! go cat .", "42 ."]


@pytest.mark.parametrize("classes", CLASSES.values(), ids=CLASSES)
def test_a_trained_net_is_saved_with_its_own_predictions_and_logits(tmp_path, classes):
    net = build(*classes)
    english = notebook.WITHOUT_BOS if isinstance(net, notebook.EnglishNet) else ENGLISH
    curve = notebook.train(net, MaskedSoftmaxCELoss(), english=english)
    assert curve[-1] < curve[0] / 2
    save_book_model(net, english, FRENCH, NUM_STEPS, tmp_path)
    translator = Translator.from_pretrained(tmp_path)
    expected = [predict(net, sentence, english) for sentence in sentences()]
    texts = [text for text, _, _ in expected]
    assert len(set(texts)) > 5
    assert [found.text for found in translator.translate_in_detail(sentences())] == texts
    for sentence, (text, logits, _) in zip(sentences(), expected, strict=True):
        trace = translator.trace(sentence)
        chances = logits.softmax(dim=1).amax(dim=1).tolist()
        assert trace.text == text
        assert [step.probability for step in trace.steps] == pytest.approx(chances, abs=1e-4)


def test_a_bahdanau_models_attention_map_is_its_notebooks(tmp_path):
    net = build(*CLASSES["Bahdanau"]).eval()
    translator = save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    assert translator.config.book == BookRules(num_steps=NUM_STEPS, drifting=False)
    trace = translator.trace("red cat .")
    source, valid_len = ENGLISH.padded(["red", "cat", "."])
    inputs = torch.tensor([[FRENCH["<bos>"], *trace.target_ids[:-1]]])
    net(torch.tensor([source]), inputs, torch.tensor([valid_len]))
    expected = torch.cat(net.decoder.attention_weights, dim=1)[0, :, :valid_len]
    torch.testing.assert_close(torch.tensor([step.attention for step in trace.steps]), expected)


def test_the_books_initialisation_reaches_each_of_our_nine_matrices():
    net = build(*CLASSES["ours"])
    before = copy.deepcopy(net.state_dict())
    net.apply(notebook.xavier_init_weights)
    changed = [not weight.equal(before[name]) for name, weight in net.state_dict().items()]
    assert sum(changed) == 9


def test_tied_embeddings_are_saved(tmp_path):
    size, tied = len(FRENCH), {"tied_embeddings": True}
    net = EncoderDecoder(
        Seq2SeqEncoder(size, 8, 16, 2, **tied), Seq2SeqDecoder(size, 8, 16, 1, **tied)
    )
    save_book_model(net, FRENCH, FRENCH, NUM_STEPS, tmp_path)
    tokens = torch.tensor([[5, 6, 3]])
    saved = Translator.from_pretrained(tmp_path).model
    torch.testing.assert_close(saved(tokens, tokens)[0], net(tokens, tokens)[0])


def test_saving_leaves_the_net_and_the_random_numbers_alone(tmp_path):
    net = build().double().train()
    seed = torch.get_rng_state()
    save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    assert net.training and net.decoder.dense.weight.dtype == torch.float64
    assert torch.get_rng_state().equal(seed)


def test_the_views_show_the_books_behaviour(tmp_path):
    net = build()
    translator = save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    trace = translator.trace("go cat .")
    assert all(step.probability >= step.alternatives[0].probability for step in trace.steps)
    hidden = gate_activity(translator, trace, "decoder").gates.hidden[:, -1]
    assert torch.allclose(hidden, predict(net, "go cat .")[2][:, 0], atol=1e-4)
    assert loss_of_pairs(translator, [("go .", "va .")], 8).rows[0].source_weights == [1] * 8
    assert translator.trace("go " * 9).notes[0].kind == "truncated"


def test_a_config_that_names_only_num_steps_has_both_of_the_books_traps():
    assert BookRules(num_steps=5) == BookRules(num_steps=5, masks_source=False, drifting=True)


class Reversing(Encoder):
    def forward(self, X, *args):
        return super().forward(X.flip(1))


class Sharper(Decoder):
    def forward(self, X, state):
        logits, state = super().forward(X, state)
        return 1.1 * logits, state


class TimeMajor(Decoder):
    def forward(self, X, state):
        logits, state = super().forward(X, state)
        return logits.transpose(0, 1), state


class TrainedOnOtherInput(Net):
    def forward(self, enc_X, dec_X, *args):
        return super().forward(enc_X.flip(1), dec_X, *args)


def changed(change):
    def make():
        net = build()
        change(net)
        return net

    return make


REFUSED = {
    "a reversed source": (lambda: build(encoder=Reversing), "does something else"),
    "scaled logits": (lambda: build(decoder=Sharper), "does something else"),
    "another forward": (lambda: build(net=TrainedOnOtherInput), "does something else"),
    "other axes": (lambda: build(decoder=TimeMajor), r"logits are \(7, 1, 11\)"),
    "no code": (lambda: nn.ModuleDict(build().named_children()), "cannot be called"),
    "one LSTM": (changed(lambda n: setattr(n.decoder, "rnn", nn.LSTM(24, 16, 2))), "not both"),
    "a new layer": (changed(lambda n: setattr(n, "extra", nn.Linear(2, 2))), "extra.weight"),
    "no bias": (changed(lambda n: setattr(n.decoder.dense, "bias", None)), "no decoder.dense.bias"),
    "pruned": (changed(lambda n: prune.identity(n.decoder.dense, "weight")), "weight_orig"),
    "diverged": (changed(lambda n: n.decoder.dense.bias.data.fill_(torch.nan)), "NaN"),
    "a deeper decoder": (lambda: Net(Encoder(12, 8, 16, 1), Decoder(11, 8, 16, 2)), "bridge"),
    "another model": (lambda: nn.Linear(2, 2), "no encoder.embedding.weight"),
    "a state dict": (lambda: build().state_dict(), "must be the trained nn.Module"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_any_other_net_is_refused_with_the_reason(tmp_path, make, reason):
    with pytest.raises(Seq2SeqError, match=reason):
        save_book_model(make(), ENGLISH, FRENCH, NUM_STEPS, tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_swapped_vocabularies_are_refused(tmp_path):
    with pytest.raises(Seq2SeqError, match=r"two vocabularies.*\(12, 8\), not \(11, 8\)"):
        save_book_model(build(), FRENCH, ENGLISH, NUM_STEPS, tmp_path)


def test_another_model_is_replaced_only_when_asked(tmp_path):
    save_book_model(build(), ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    net = build()
    with pytest.raises(Seq2SeqError, match="overwrite=True"):
        save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path)
    save_book_model(net, ENGLISH, FRENCH, NUM_STEPS, tmp_path, overwrite=True)
    saved = Translator.from_pretrained(tmp_path).model
    assert saved.decoder.dense.bias.equal(net.decoder.dense.bias)
