"""`nn.LSTM`'s arithmetic. torch's own copies all the weights at each call."""

from typing import Any, NamedTuple

import torch
from torch import Tensor

from seq2seq.fast.layers import QuickLayers
from seq2seq.fast.packing import Product


class Step(NamedTuple):
    """Each is (batch, units)."""

    hidden: Tensor
    input: Tensor
    forget: Tensor
    output: Tensor
    candidate: Tensor
    cell: Tensor


def lstm_step(from_input: Tensor, from_hidden: Tensor, cell: Tensor) -> Step:
    """`from_input` and `from_hidden` are X W + b and H W + b, for I, F, the candidate and O."""
    admit, forget, candidate, output = (from_input + from_hidden).chunk(4, dim=1)
    admit, forget, output = admit.sigmoid(), forget.sigmoid(), output.sigmoid()
    candidate = candidate.tanh()
    cell = forget * cell + admit * candidate
    return Step(output * cell.tanh(), admit, forget, output, candidate, cell)


class QuickLSTM(QuickLayers):
    """The hidden state and the cell go through the layers and steps as one."""

    states_a_unit = 2

    def __call__(self, inputs: Any, initial: Any = None) -> Any:
        output, state = super().__call__(inputs, initial and torch.cat(initial, dim=2))
        return output, state.chunk(2, dim=2)

    def _advance(self, of_hidden: Product, from_input: Tensor, old: Tensor) -> Tensor:
        hidden, cell = old.chunk(2, dim=1)
        step = lstm_step(from_input, of_hidden(hidden), cell)
        return torch.cat((step.hidden, step.cell), dim=1)
