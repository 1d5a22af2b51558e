"""One step of an `nn.LSTM`. torch's own repacks the weights at each call, which slows a search."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from seq2seq.fast.context import layer_products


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


class QuickLSTM:
    """Stands in for `rnn` at each step of a search, and leaves any other call to it."""

    def __init__(self, rnn: nn.LSTM, context_size: int = 0) -> None:
        self.num_layers, self.bidirectional, self._rnn = rnn.num_layers, rnn.bidirectional, rnn
        self._products = layer_products(rnn, context_size)

    def __call__(self, inputs: Any, initial: tuple[Tensor, Tensor] | None = None) -> Any:
        if initial is None or len(inputs) > 1 or self.bidirectional:
            return self._rnn(inputs, initial)
        rows, hiddens, cells = inputs[0], [], []
        for (of_input, of_hidden), hidden, cell in zip(self._products, *initial, strict=True):
            step = lstm_step(of_input(rows), of_hidden(hidden), cell)
            rows = step.hidden
            hiddens.append(step.hidden)
            cells.append(step.cell)
        return rows[None], (torch.stack(hiddens), torch.stack(cells))
