"""The three recurrent layers. An LSTM's state is a pair, (hidden, cell), and not one tensor."""

from collections.abc import Callable
from typing import Literal

from torch import Tensor, nn

from seq2seq.errors import InputError

Cell = Literal["gru", "lstm", "rnn"]
RnnState = Tensor | tuple[Tensor, Tensor]  # each (layers, batch, hidden)

_LAYERS: dict[str, Callable[..., nn.RNNBase]] = {"gru": nn.GRU, "lstm": nn.LSTM, "rnn": nn.RNN}


def make_rnn(
    cell: Cell,
    input_size: int,
    num_hiddens: int,
    num_layers: int,
    dropout: float,
    bidirectional: bool = False,
) -> nn.RNNBase:
    if cell not in _LAYERS:
        raise InputError(f'cell is "gru", "lstm" or "rnn", not {cell!r}.')
    between_layers = dropout if num_layers > 1 else 0
    return _LAYERS[cell](
        input_size, num_hiddens, num_layers, dropout=between_layers, bidirectional=bidirectional
    )


def hidden_and_cell(state: RnnState) -> tuple[Tensor, Tensor | None]:
    return (state, None) if isinstance(state, Tensor) else state


def each(state: RnnState, change: Callable[[Tensor], Tensor]) -> RnnState:
    """`change` applied to a state, or to both halves of an LSTM's."""
    return change(state) if isinstance(state, Tensor) else (change(state[0]), change(state[1]))
