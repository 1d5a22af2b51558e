"""The recorded gates obey each cell's equations, worked out here from the weights."""

import pytest
import torch
from torch import nn

from seq2seq import Seq2SeqError
from seq2seq.model.cells import each
from seq2seq.probes.gates import gate_activity
from seq2seq.probes.recorder import GateRecorder


@pytest.mark.parametrize("side", ["encoder", "decoder"])
@torch.no_grad()
def test_the_first_layers_gates_follow_from_its_input_and_its_old_state(french, side):
    view = gate_activity(french, french.trace("The dog sleeps."), side)
    rnn = getattr(french.model, side).rnn
    names = ("hidden", "reset", "update", "candidate")
    found = {name: view.gates.get(name)[0, :, : rnn.hidden_size] for name in names}
    old = found["hidden"][:-1]
    x_r, x_z, x_n = (view.inputs[1:] @ rnn.weight_ih_l0.T + rnn.bias_ih_l0).chunk(3, dim=1)
    h_r, h_z, h_n = (old @ rnn.weight_hh_l0.T + rnn.bias_hh_l0).chunk(3, dim=1)
    reset, update = (x_r + h_r).sigmoid(), (x_z + h_z).sigmoid()
    candidate = (x_n + reset * h_n).tanh()
    hidden = update * old + (1 - update) * candidate
    expected = {"hidden": hidden, "reset": reset, "update": update, "candidate": candidate}
    after_first = {name: gate[1:] for name, gate in found.items()}
    torch.testing.assert_close(after_first, expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("kind", [nn.GRU, nn.LSTM, nn.RNN])
@pytest.mark.parametrize("bidirectional", [False, True])
@torch.no_grad()
def test_a_recorder_returns_what_torchs_layer_does(kind, bidirectional):
    rnn, inputs = kind(3, 4, 2, bidirectional=bidirectional), torch.randn(5, 1, 3)
    for initial in (None, each(rnn(inputs)[1], torch.randn_like)):
        recorder, expected = GateRecorder(rnn), rnn(inputs, initial)
        torch.testing.assert_close(recorder(inputs, initial), expected)
        torch.testing.assert_close(recorder.gates().hidden[-1], expected[0][:, 0])


@torch.no_grad()
def test_an_lstms_named_gates_obey_its_equations_over_several_calls():
    recorder, state = GateRecorder(nn.LSTM(3, 4, 2)), None
    for inputs in torch.randn(5, 1, 3).split(2):
        _, state = recorder(inputs, state)
    gates = recorder.gates()
    now = {name: gate[:, 1:] for name, gate in gates.named.items()}
    kept = now["forget"] * gates.named["cell"][:, :-1]
    torch.testing.assert_close(now["cell"], kept + now["input"] * now["candidate"])
    torch.testing.assert_close(gates.hidden[:, 1:], now["output"] * now["cell"].tanh())
    with pytest.raises(Seq2SeqError, match=r"no reset gate.*forget"):
        gates.get("reset")


@pytest.mark.parametrize("rnn", [nn.RNN(3, 4, nonlinearity="relu"), nn.GRU(3, 4, batch_first=True)])
def test_another_kind_of_layer_is_refused(rnn):
    with pytest.raises(Seq2SeqError, match=r"time-major nn\.GRU"):
        GateRecorder(rnn)
