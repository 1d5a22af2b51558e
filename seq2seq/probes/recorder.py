"""A recurrent layer's gates, which torch computes but does not give out."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from seq2seq import budget
from seq2seq.errors import InputError
from seq2seq.fast.context import layer_products
from seq2seq.fast.gru import gru_step
from seq2seq.fast.layers import has_book_settings
from seq2seq.fast.lstm import lstm_step
from seq2seq.fast.rnn import rnn_step
from seq2seq.model.cells import RnnState, hidden_and_cell

Values = dict[str, Tensor]


@dataclass(frozen=True)
class Gates:
    """Each is (layers, steps, hidden). Of a bidirectional layer, the forward units come first.

    A GRU names reset, update (the share of the old state that is kept) and candidate. An LSTM
    names input, forget, output, candidate and cell. A plain RNN names nothing.
    """

    hidden: Tensor
    named: Values

    def get(self, name: str) -> Tensor:
        known = {"hidden": self.hidden} | self.named
        if name not in known:
            raise InputError(f"This model's cell has no {name} gate; it has: {', '.join(known)}.")
        return known[name]

    @property
    def reset(self) -> Tensor:
        return self.get("reset")

    @property
    def update(self) -> Tensor:
        return self.get("update")

    @property
    def candidate(self) -> Tensor:
        return self.get("candidate")


def _gru(from_input: Tensor, from_hidden: Tensor, old: Values) -> Values:
    return gru_step(from_input, from_hidden, old["hidden"])._asdict()


def _lstm(from_input: Tensor, from_hidden: Tensor, old: Values) -> Values:
    return lstm_step(from_input, from_hidden, old["cell"])._asdict()


def _plain(from_input: Tensor, from_hidden: Tensor, old: Values) -> Values:
    return {"hidden": rnn_step(from_input, from_hidden)}


_STEPS = {"GRU": _gru, "LSTM": _lstm, "RNN_TANH": _plain}


class GateRecorder:
    """Stands in for a GRU, an LSTM or a plain RNN, and keeps every step of one sequence.

    A layer that reads in one direction may be given that sequence over several calls.
    """

    def __init__(self, rnn: nn.Module) -> None:
        if not (isinstance(rnn, nn.RNNBase) and rnn.mode in _STEPS and has_book_settings(rnn)):
            raise InputError(
                "Gates are shown only for a time-major nn.GRU, nn.LSTM or nn.RNN "
                "in evaluation mode."
            )
        self.mode, self.bidirectional = rnn.mode, rnn.bidirectional
        self.num_layers, self.hidden_size = rnn.num_layers, rnn.hidden_size
        self._products = layer_products(rnn)
        self._inputs: list[Tensor] = []
        self._calls: list[Values] = []

    def __call__(self, inputs: Tensor, initial: RnnState | None = None) -> tuple[Tensor, RnnState]:
        """As the layer itself, on inputs (steps, 1, features)."""
        zeros = torch.zeros(len(self._products), 1, self.hidden_size)
        hidden, cell = hidden_and_cell(zeros if initial is None else initial)
        starts = {"hidden": hidden, "cell": zeros if cell is None else cell}
        directions = 2 if self.bidirectional else 1
        rows, layers, lasts = inputs[:, 0], [], []
        for first in range(0, len(self._products), directions):
            both = []
            for index in range(first, first + directions):
                order = 1 if index == first else -1
                steps = self._recur(index, rows, {k: v[index] for k, v in starts.items()}, order)
                lasts.append(steps[-1])
                both.append(_joined(steps[::order], dim=0))  # (steps, units)
            layers.append(_joined(both, dim=1))
            rows = layers[-1]["hidden"]
        self._inputs.append(inputs[:, 0])
        self._calls.append({name: torch.stack([one[name] for one in layers]) for name in lasts[0]})
        last = {name: value[:, None] for name, value in _joined(lasts, dim=0).items()}
        return rows[:, None], (last["hidden"], last["cell"]) if "cell" in last else last["hidden"]

    def inputs(self) -> Tensor:
        return torch.cat(self._inputs)

    def gates(self) -> Gates:
        named = _joined(self._calls, dim=1)
        return Gates(named.pop("hidden"), named)

    def _recur(self, index: int, rows: Tensor, state: Values, order: int) -> list[Values]:
        """One layer in one direction: its steps, in the order that it takes them."""
        of_input, of_hidden = self._products[index]
        steps = []
        for from_input in of_input(rows).split(1)[::order]:
            budget.check_clock()
            state = _STEPS[self.mode](from_input, of_hidden(state["hidden"]), state)
            steps.append(state)
        return steps


def _joined(parts: list[Values], dim: int) -> Values:
    return {name: torch.cat([part[name] for part in parts], dim) for name in parts[0]}
