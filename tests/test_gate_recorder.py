"""The recorded gates obey the GRU's equations, worked out here from the weights."""

import pytest
import torch
from torch import nn

from seq2seq import Seq2SeqError
from seq2seq.probes.gates import gate_activity, run_gates


@pytest.mark.parametrize("side", ["encoder", "decoder"])
@torch.no_grad()
def test_the_first_layers_gates_follow_from_its_input_and_its_old_state(french, side):
    view = gate_activity(french, french.trace("The dog sleeps."), side)
    rnn = getattr(french.model, side).rnn
    found = {name: gate[0, :, : rnn.hidden_size] for name, gate in vars(view.gates).items()}
    old = found["hidden"][:-1]
    x_r, x_z, x_n = (view.inputs[1:] @ rnn.weight_ih_l0.T + rnn.bias_ih_l0).chunk(3, dim=1)
    h_r, h_z, h_n = (old @ rnn.weight_hh_l0.T + rnn.bias_hh_l0).chunk(3, dim=1)
    reset, update = (x_r + h_r).sigmoid(), (x_z + h_z).sigmoid()
    candidate = (x_n + reset * h_n).tanh()
    hidden = update * old + (1 - update) * candidate
    expected = {"hidden": hidden, "reset": reset, "update": update, "candidate": candidate}
    after_first = {name: gate[1:] for name, gate in found.items()}
    torch.testing.assert_close(after_first, expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("rnn", [nn.LSTM(3, 4), nn.GRU(3, 4, batch_first=True)])
def test_another_kind_of_layer_is_refused(rnn):
    with pytest.raises(Seq2SeqError, match=r"time-major nn\.GRU"):
        run_gates(rnn, torch.ones(2, 3))
