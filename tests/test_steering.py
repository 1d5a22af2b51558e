"""Keeping each step's attention to chosen source positions."""

from dataclasses import replace

import pytest
import torch

from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.search import search
from tests.test_model import network
from tests.test_search import VOCABULARY

SOURCE, VALID_LEN = torch.tensor([[4, 5, 6, 3], [6, 4, 3, 0]]), torch.tensor([4, 3])
LABELS = torch.tensor([[5, 6, 4, 3]] * 2)
POINTED = torch.tensor([[1, 1, 1, 1], [0, 1, 0, 0]]).bool()  # step 1 may look only at position 1


@torch.inference_mode()
def test_one_step_is_pointed_and_the_others_keep_the_states_mask():
    net = network(strong=True)
    state = net.encode(SOURCE, VALID_LEN)
    free = teacher_force(net.decoder, state, LABELS, VOCABULARY.bos_id)
    pointed = teacher_force(net.decoder, state, LABELS, VOCABULARY.bos_id, POINTED)
    assert pointed.attention[:, 1].tolist() == [[0, 1, 0, 0]] * 2
    torch.testing.assert_close(pointed.attention[:, [0, 2, 3]], free.attention[:, [0, 2, 3]])
    assert not torch.allclose(pointed.logits[:, 1], free.logits[:, 1], atol=1e-3)
    assert not pointed.attention[1, :, 3].any()


@torch.inference_mode()
def test_a_position_hidden_at_every_step_is_as_one_that_the_state_masks():
    net, seen = network(strong=True), torch.tensor([[True, False, True, True]])
    state = net.encode(SOURCE)
    hidden = teacher_force(net.decoder, state, LABELS, 2, seen.expand(4, -1))
    masked = teacher_force(net.decoder, replace(state, mask=seen.expand(2, -1)), LABELS, 2)
    torch.testing.assert_close(vars(hidden), vars(masked))


@pytest.mark.parametrize("beam_size", [1, 3])
@torch.inference_mode()
def test_a_search_scores_its_tokens_under_the_same_masks(beam_size):
    net = network(strong=True)
    state = net.encode(SOURCE, VALID_LEN)
    found = search(
        net.decoder, state, VOCABULARY, [5, 5], beam_size, [4], scored=True, allowed=POINTED
    )
    for row, best in enumerate(found):
        labels, own = torch.tensor([best.ids()]), state.select(torch.tensor([row]))
        pointed, free = (
            teacher_force(net.decoder, own, labels, 2, allowed).logits.log_softmax(2)
            for allowed in (POINTED, None)
        )
        total = pytest.approx(best.log_probability, abs=1e-4)
        assert pointed.gather(2, labels[..., None]).sum() == total
        assert free.gather(2, labels[..., None]).sum() != total
