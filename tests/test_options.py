"""Each of the chapter's exercises, as an option of the model or of its training."""

import csv
import math
import re
from functools import partial

import pytest
import torch

import seq2seq
from benchmarks.harness import ROOT
from seq2seq import Seq2SeqError, Trainer, Translator
from seq2seq.probes.gates import gate_activity
from seq2seq.probes.judging import judge
from seq2seq.probes.loss import loss_of_pairs, trace_with_masks
from seq2seq.probes.occlusion import occlude
from seq2seq.probes.padding import padding_drift
from seq2seq.training.settings import parse_changes, resolve_settings
from tests import toy
from tests.conftest import command

PAIRS = [pair for pair in toy.pairs(400) if pair[0].count(" ") < 2]
LAYERS = {"embed_size": 16, "num_hiddens": 32, "encoder_layers": 1, "decoder_layers": 1}
BASE = resolve_settings(
    toy.SETTINGS, layers=LAYERS, tokenizer="words", steps=120, batch_size=32, learning_rate=0.03
)
OPTIONS = {
    "lstm": {"layers": {"cell": "lstm", "encoder_layers": 2, "bidirectional": True}},
    "plain rnn": {"layers": {"cell": "rnn", "attention": True}, "learning_rate": 0.01},
    "additive": {"layers": {"attention": "additive"}},
    "additive lstm, wider": {
        "layers": {"attention": "additive", "cell": "lstm", "encoder_hiddens": 24}
    },
    "deeper decoder": {"layers": {"decoder_layers": 2}},
    "wider encoder": {"layers": {"encoder_hiddens": 40, "attention": True}},
    "mlp, tied": {"layers": {"output_layer": "mlp", "tied_embeddings": True}},
    "no loss mask": {"mask_loss": False, "num_steps": 8},
    "no source mask": {"mask_source": False, "num_steps": 4, "layers": {"attention": "additive"}},
    "no teacher": {"teacher_forcing": 0},
    "reversed": {"reverse_source": True},
    "characters": {"tokenizer": "characters", "num_steps": 16, "layers": {"attention": True}},
}


def start(**changes):
    return Trainer(PAIRS, BASE, valid=PAIRS[:40], **changes)


@pytest.fixture(scope="module", params=OPTIONS)
def trained(request, tmp_path_factory):
    """A run with one option, and its model as it opens from a folder."""
    trainer, folder = start(**OPTIONS[request.param]), tmp_path_factory.mktemp("option")
    list(trainer)
    trainer.translator().save(folder)
    return trainer, Translator.from_pretrained(folder)


def test_each_option_learns_and_is_saved_whole(trained):
    trainer, saved = trained
    assert seq2seq.evaluate(saved, PAIRS[:40]).exact > 0.7
    assert saved.trace("two ten") == trainer.translator().trace("two ten")
    # The saved model reads as the one in training did.
    assert trainer.validate().valid_loss < 0.5


def test_a_batch_and_a_beam_give_each_sentence_its_own_numbers(trained):
    _, saved = trained
    texts = ["one", "twelve two nine", "five four"]
    for text, (trace, _) in zip(texts, saved.trace_all(texts, beam_size=3), strict=True):
        (best,) = saved.search([trace.source_ids], 3)
        assert best.ids() == list(trace.target_ids)
        assert best.log_probability == pytest.approx(-sum(s.loss for s in trace.steps), abs=1e-3)
        assert trace.text == saved.translate(text, beam_size=3)


def test_every_probe_agrees_with_the_trace(trained):
    _, saved = trained
    trace = saved.trace("two ten")
    losses, steps = (
        [step.loss for step in trace.steps],
        saved.config.book and saved.config.book.num_steps,
    )
    (row,) = loss_of_pairs(saved, [("two ten", trace.text)], steps).rows
    ((_, masks),) = trace_with_masks(saved, ["two ten"], steps)
    for found in (row, masks.rows[0]):
        assert found.masked_loss[: len(losses)] == pytest.approx(losses, abs=1e-3)
    assert judge(saved, "two ten", trace.text).chrf == 100
    assert len(occlude(saved, trace).loss_increase) == len(losses)
    drift = padding_drift(saved, "two ten", 6)
    assert drift.masked.similarity == pytest.approx(1, abs=1e-5) != drift.unmasked.similarity
    assert drift.masked.leak == (0 if saved.config.architecture.attention else None)
    layers = saved.config.architecture
    assert gate_activity(saved, trace, "encoder").gates.hidden.shape[2] == layers.encoder_units
    states = gate_activity(saved, trace, "decoder").gates.hidden
    assert states.shape == (layers.decoder_layers, len(losses), layers.num_hiddens)
    assert (saved.model.decoder.bridge is not None) == layers.has_bridge


def test_without_the_mask_the_reported_loss_counts_the_padding():
    masked, unmasked = start(num_steps=12), start(num_steps=12, mask_loss=False)
    assert unmasked.step().token_loss == pytest.approx(masked.step().loss)  # one model, one batch
    for _ in range(30):
        with_mask, without = masked.step(), unmasked.step()
    assert with_mask.loss == with_mask.token_loss and without.loss < without.token_loss / 2


def test_an_encoder_trained_on_padding_reads_it_while_attention_does_not():
    model = start(**OPTIONS["no source mask"]).translator().model
    short, long = (
        model(torch.tensor([[5, 3] + [0] * pads]), torch.tensor([[2]]), torch.tensor([2]))
        for pads in (0, 3)
    )
    assert not torch.allclose(short[0], long[0], atol=1e-3)
    assert not long[1].attention[:, :, 2:].any()


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_decoder_reads_its_own_choice_when_it_is_not_taught(share):
    trainer, calls = start(teacher_forcing=share), []
    model = trainer._current.model

    def watch(decoder, given, result):  # the last call is the one that learns
        calls.append((given[0], model.decoder.forward(*given)[0]))

    with model.decoder.register_forward_hook(watch):
        trainer.step()
    inputs, logits = calls[-1]
    own = (inputs[:, 1:] == logits.argmax(dim=2)[:, :-1]).float().mean()
    assert own == pytest.approx(1 - share, abs=0.2 if share else 0)


def test_every_weight_learns_in_half_precision_without_a_teacher():
    trainer = start(teacher_forcing=0.5, weight_decay=0, **OPTIONS["additive"])
    trainer.learner.half = torch.bfloat16
    before = list(trainer.snapshot().model.parameters())
    assert math.isfinite(trainer.step().loss)
    assert not any(map(torch.equal, before, trainer.snapshot().model.parameters()))


def test_a_reversed_source_is_shown_as_it_is_read():
    assert start(reverse_source=True).translator().trace("two ten").source_tokens == (
        "ten",
        "two",
        "<eos>",
    )


def test_runs_disturb_neither_each_other_nor_their_caller():
    options = {"dropout": 0.3, "teacher_forcing": 0.5, "steps": 4}
    alone, callers = list(start(**options)), torch.get_rng_state()
    first, second = start(**options), start(**options, seed=1)
    together = [one for one, _ in zip(first, second, strict=True)]
    assert together == alone != second.history
    assert torch.equal(torch.get_rng_state(), callers)


def test_the_folders_trainer_is_the_one_in_memory(tmp_path):
    trainer = start(steps=5)
    list(trainer)
    seq2seq.train(PAIRS, tmp_path, BASE, valid=PAIRS[:40], steps=5, say=lambda message: None)
    assert Translator.from_pretrained(tmp_path).trace("ten") == trainer.translator().trace("ten")


def test_the_manuals_python_runs(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "own-model.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for name in ("my-pairs.tsv", "test.tsv"):
        toy.write(tmp_path / name, PAIRS[:30])
    names = {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(re.sub(r"steps=\d+", "steps=2", code), names)
    assert names["run"].steps_done == 2 and len(names["result"].results) == 30
    assert {"my-model", "my-lstm", "results.csv"} <= {path.name for path in tmp_path.iterdir()}


def test_a_parent_gets_the_fine_tuning_rate_unless_told_otherwise():
    parent = start().snapshot()
    assert Trainer(PAIRS[:9], parent=parent).settings == resolve_settings("fine-tune")
    assert start(parent=parent).settings == BASE


def test_pairs_may_be_lists_or_a_zip():
    sources, targets = zip(*PAIRS, strict=True)
    zipped = Trainer(zip(sources, targets, strict=True), BASE, valid=map(list, PAIRS[:40]))
    assert zipped.step() == start().step() and zipped.valid == PAIRS[:40]


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ("pairs.tsv", "read_corpus"),
        (("go", "va"), r"pairs\[0\] is not two strings"),
        ([("one", "un"), ("two", float("nan"))], r"pairs\[1\].*nan"),
        ([], "no sentences"),
    ],
)
def test_anything_else_is_refused_with_its_place(french, tmp_path, pairs, message):
    for call in (
        Trainer,
        partial(seq2seq.train, folder=tmp_path),
        partial(seq2seq.evaluate, french),
    ):
        with pytest.raises(Seq2SeqError, match=message):
            call(pairs)


def test_the_books_attention_decoder_gives_the_shapes_that_the_book_prints():
    encoder = seq2seq.Seq2SeqEncoder(10, 8, 16, 2)
    decoder = seq2seq.Seq2SeqAttentionDecoder(
        vocab_size=10, embed_size=8, num_hiddens=16, num_layers=2
    )
    X = torch.zeros((4, 7), dtype=torch.long)
    output, state = decoder(X, decoder.init_state(encoder(X), None))
    shapes = (output.shape, len(state), state[0].shape, len(state[1]), state[1][0].shape)
    assert shapes == ((4, 7, 10), 3, (4, 7, 16), 2, (4, 16))
    assert [weights.shape for weights in decoder.attention_weights] == [(4, 1, 7)] * 7


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mask_loss=false"], "num_steps"),
        (["layers.attention=additive"], "no tying"),
        (["layers.cell=cnn"], "layers.cell"),
        (["cell=lstm"], "layers.cell=lstm"),
        (["teacher_forcing=2"], "teacher_forcing"),
    ],
)
def test_settings_that_do_not_fit_are_refused_with_the_reason(words, message):
    with pytest.raises(Seq2SeqError, match=message):
        resolve_settings("quick", **parse_changes(words))


@pytest.mark.filterwarnings("ignore:The model did not end")
def test_the_command_takes_options_and_writes_each_sentences_result(tmp_path):
    pairs, model = toy.write(tmp_path / "pairs.tsv", PAIRS[:30]), tmp_path / "model"
    changes = ["--set", "layers.cell=lstm", "--set", "reverse_source=true", "--steps", 2]
    assert command("train", pairs, "--out", model, "--preset", "quick", *changes).returncode == 0
    saved = Translator.from_pretrained(model)
    assert type(saved.model.encoder.rnn) is torch.nn.LSTM and saved.config.text.reverse_source
    assert saved.config.architecture.attention is True  # the rest of the preset's layers
    command("evaluate", pairs, "--model", model, "--results", tmp_path / "results.csv")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {(row["source"], row["reference"]) for row in rows} == set(PAIRS[:30])
    assert [row["output"] for row in rows] == saved.translate([row["source"] for row in rows])
