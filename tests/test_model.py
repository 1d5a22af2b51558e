"""The book's shapes and figures, and each of its four traps."""

import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from seq2seq import (
    EncoderDecoder,
    MaskedSoftmaxCELoss,
    Seq2SeqDecoder,
    Seq2SeqEncoder,
    Seq2SeqError,
    sequence_mask,
)

both_kinds = pytest.mark.parametrize("strong", [False, True], ids=["classic", "attention"])
batches = st.integers(1, 6).flatmap(
    lambda steps: st.tuples(st.just(steps), st.lists(st.integers(0, 8), min_size=1, max_size=5))
)


def network(strong):
    return EncoderDecoder(
        Seq2SeqEncoder(10, 8, 16, 2, bidirectional=strong, tied_embeddings=strong),
        Seq2SeqDecoder(10, 8, 16, 2, attention=strong, tied_embeddings=strong),
    ).eval()


@both_kinds
def test_the_books_shapes(strong):
    net, X = network(strong), torch.zeros((4, 7), dtype=torch.long)
    output, state = net.encoder(X)
    assert (output.shape, state.shape) == ((7, 4, 16), (2, 4, 16))
    output, state = net.decoder(X, net.decoder.init_state(net.encoder(X)))
    assert (output.shape, state.shape, state[-1].shape) == ((4, 7, 10), (2, 4, 16), (4, 16))


def test_the_books_state_dict_keys():
    rnn = [f"rnn.{w}_{s}_l{n}" for w in ("weight", "bias") for s in ("ih", "hh") for n in (0, 1)]
    halves = {
        f"{half}.{key}" for half in ("encoder", "decoder") for key in [*rnn, "embedding.weight"]
    }
    assert set(network(False).state_dict()) == halves | {
        "decoder.dense.weight",
        "decoder.dense.bias",
    }


def test_tied_embeddings_are_one_matrix():
    net = network(True)
    assert net.encoder.embedding.weight is net.decoder.embedding.weight is net.decoder.dense.weight


def test_the_books_sequence_mask_leaves_its_argument_alone():
    X = torch.tensor([[1, 2, 3], [4, 5, 6]])
    assert sequence_mask(X, torch.tensor([1, 2])).tolist() == [[1, 0, 0], [4, 5, 0]]
    assert X.tolist() == [[1, 2, 3], [4, 5, 6]]


@given(batches, st.sampled_from([(), (3,)]), st.sampled_from([0, -1, -math.inf]))
def test_sequence_mask_equals_a_plain_loop(batch, depth, value):
    steps, lengths = batch
    X = torch.randn(len(lengths), steps, *depth)
    expected = X.clone()
    for row, length in enumerate(lengths):
        for step in range(length, steps):
            expected[row, step] = value
    assert torch.equal(sequence_mask(X, torch.tensor(lengths), value), expected)


@pytest.mark.parametrize(("lengths", "message"), [([1, -1], "negative"), ([1] * 3, "3 for 2 rows")])
def test_bad_lengths_are_errors(lengths, message):
    tokens, valid_len = torch.ones(2, 4, dtype=torch.long), torch.tensor(lengths)
    for call in (
        lambda: sequence_mask(tokens, valid_len),
        lambda: MaskedSoftmaxCELoss()(torch.ones(2, 4, 10), tokens, valid_len),
        lambda: network(True)(tokens, tokens, valid_len),
    ):
        with pytest.raises(Seq2SeqError, match=message):
            call()


def uniform_loss(steps, lengths, **options):
    labels = torch.ones(len(lengths), steps, dtype=torch.long)
    logits = torch.ones(len(lengths), steps, 10)
    return MaskedSoftmaxCELoss(**options)(logits, labels, torch.tensor(lengths)).tolist()


def test_the_books_loss():
    assert uniform_loss(4, [4, 2, 0]) == pytest.approx([2.3026, 1.1513, 0], abs=1e-4)


@pytest.mark.parametrize(("steps", "book"), [(4, 2.3026), (8, 1.1513), (40, 0.2303)])
def test_only_the_books_normalisation_depends_on_padding(steps, book):
    assert uniform_loss(steps, [4]) == pytest.approx([book], abs=1e-4)
    by_tokens = uniform_loss(steps, [4, 0, 99], normalize="tokens")
    assert by_tokens == pytest.approx([2.3026, 0, 2.3026], abs=1e-4)


@given(batches, st.sampled_from([math.nan, math.inf, -math.inf, 1e30]))
def test_loss_and_gradient_match_numpy_whatever_lies_under_the_mask(batch, rubbish):
    steps, lengths = batch
    logits, labels = torch.randn(len(lengths), steps, 7), torch.randint(7, (len(lengths), steps))
    losses, gradient = np.zeros(len(lengths)), np.zeros(logits.shape)
    for row, length in enumerate(lengths):
        for step in range(min(length, steps)):
            chances = np.exp(logits[row, step].numpy().astype(float))
            chances /= chances.sum()
            losses[row] -= math.log(chances[labels[row, step]]) / steps
            gradient[row, step] = (chances - np.eye(7)[labels[row, step]]) / steps
        logits[row, length:], labels[row, length:] = rubbish, 12345
    loss = MaskedSoftmaxCELoss()(logits.requires_grad_(), labels, torch.tensor(lengths))
    loss.sum().backward()
    np.testing.assert_allclose(loss.detach(), losses, atol=1e-5)
    np.testing.assert_allclose(logits.grad, gradient, atol=1e-6)


@both_kinds
def test_padding_is_ignored_only_with_valid_len(strong):
    net, target = network(strong), torch.tensor([[2, 5, 6]])
    alone = net(torch.tensor([[4, 5, 3]]), target)[0]
    padded = torch.tensor([[4, 5, 3] + [0] * 7])
    torch.testing.assert_close(net(padded, target, torch.tensor([3]))[0], alone)
    assert not torch.allclose(net(padded, target)[0], alone, atol=1e-3)


def test_an_empty_source_gives_zeros_and_no_nan():
    net, tokens, valid_len = network(True), torch.ones(2, 3, dtype=torch.long), torch.tensor([0, 3])
    output, hidden = net.encoder(tokens, valid_len)
    logits, state = net(tokens, tokens, valid_len)
    logits.sum().backward()
    assert not output[:, 0].any() and not hidden[:, 0].any() and not state.attention[0].any()
    assert all(weight.grad.isfinite().all() for weight in net.parameters())


@both_kinds
@pytest.mark.parametrize("drifting", [False, True])
def test_stepwise_logits_equal_whole_sequence_logits_unless_the_context_drifts(strong, drifting):
    net, source, target = network(strong), torch.randint(10, (3, 5)), torch.randint(10, (3, 6))
    state, steps = net.encode(source), []
    state.drifting = drifting
    for tokens in target.split(1, dim=1):
        logits, state = net.decoder(tokens, state)
        steps.append(logits)
    assert torch.allclose(torch.cat(steps, 1), net(source, target)[0], atol=1e-5) != drifting
