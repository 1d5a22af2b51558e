"""Training's quick route gives the plain model's losses and gradients."""

import subprocess
import sys

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from seq2seq import MaskedSoftmaxCELoss
from seq2seq.checkpoint.config import Architecture
from seq2seq.fast import backward
from seq2seq.training.adamw import AdamW

SIZES = {"embed_size": 5, "num_hiddens": 6, "source_vocab_size": 9, "target_vocab_size": 9}
LAYERS = st.fixed_dictionaries(
    {
        "encoder_layers": st.integers(1, 3),
        "decoder_layers": st.integers(1, 2),
        "encoder_hiddens": st.sampled_from([None, 4]),
        "bidirectional": st.booleans(),
        "attention": st.booleans(),
        "tied_embeddings": st.booleans(),
    }
) | st.just({"encoder_layers": 1, "decoder_layers": 1, "attention": "additive", "cell": "lstm"})


def both_routes(model, lengths, steps, smoothing):
    """Each route's losses, then its gradients under an uneven weighting of those losses."""
    source_len, valid_len = torch.tensor(lengths).T
    source = torch.randint(9, (len(lengths), 5))
    inputs, labels = torch.randint(9, (2, len(lengths), steps))
    loss, weighting = MaskedSoftmaxCELoss(label_smoothing=smoothing), torch.rand(labels.shape)
    for quick in (False, True):
        torch.manual_seed(1)  # the same dropout
        output, _ = (backward.for_learning(model) if quick else model)(source, inputs, source_len)
        if quick:
            losses = backward.dense_and_loss(model.decoder.dense, loss, output, labels, valid_len)
        else:
            losses = loss.per_token(output, labels, valid_len)
        yield losses, *torch.autograd.grad((losses * weighting).sum(), list(model.parameters()))


@given(
    layers=LAYERS,
    lengths=st.lists(st.tuples(st.integers(0, 6), st.integers(1, 5)), min_size=1, max_size=4),
    steps=st.integers(1, 4),
    smoothing=st.sampled_from([0, 0.1]),
    dropout=st.sampled_from([0, 0.3]),
)
def test_both_routes_give_the_same_gradients(layers, lengths, steps, smoothing, dropout):
    model = Architecture(**SIZES, **layers).build(dropout)
    torch.testing.assert_close(*both_routes(model, lengths, steps, smoothing), atol=1e-4, rtol=1e-4)


def test_in_bfloat16_and_in_blocks_the_gradients_point_the_same_way(monkeypatch):
    monkeypatch.setattr(backward, "_BLOCK_LOGITS", 20)
    model = Architecture(**SIZES, encoder_layers=2, decoder_layers=2, bidirectional=True).build()
    routes = both_routes(model, [(5, 4), (2, 3), (4, 1)], 4, 0.1)
    exact = next(routes)
    with torch.autocast("cpu", torch.bfloat16):
        rounded = next(routes)
    for expected, found in zip(exact, rounded, strict=True):
        assert 0 < (found - expected).norm() < 0.05 * expected.norm()


def test_our_adamw_moves_as_torchs_does():
    ours, theirs = torch.randn(3, 4).repeat(2, 1, 1)
    optimizers = (
        AdamW([ours], 0.1, 0.2),
        torch.optim.AdamW([theirs], 0.1, (0.9, 0.98), weight_decay=0.2),
    )
    for _ in range(3):
        ours.grad = theirs.grad = torch.randn(3, 4)
        for optimizer in optimizers:
            optimizer.step()
    assert ours == pytest.approx(theirs, abs=1e-6)


def test_a_small_run_does_not_import_torchs_compiler():
    code = (
        "import sys, seq2seq; run = seq2seq.Trainer([('a', 'b')], 'quick', tokenizer='words');"
        "run.step(); run.translator(); print({'torch._dynamo', 'sympy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
