"""What the decoder carries from one call to the next."""

from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor

from seq2seq.model.cells import RnnState


@dataclass(slots=True)
class DecoderState:
    """`shape` and indexing are the hidden tensor's, which is the book's whole state."""

    hidden: Tensor  # (layers, batch, hidden)
    context: Tensor  # (batch, hidden): the encoder's last top-layer state
    memory: Tensor | None = None  # (batch, source, hidden): the encoder's outputs
    keys: Tensor | None = None  # (batch, source, hidden)
    mask: Tensor | None = None  # (batch, source): True where attention may look
    attention: Tensor | None = None  # (batch, steps, source): the weights of the latest call
    drifting: bool = False  # the book's trap: each call re-reads the context from `hidden`
    cell: Tensor | None = None  # (layers, batch, hidden): an LSTM's memory cells

    @property
    def rnn_state(self) -> RnnState:
        return self.hidden if self.cell is None else (self.hidden, self.cell)

    @property
    def shape(self) -> torch.Size:
        return self.hidden.shape

    def __getitem__(self, index: Any) -> Any:
        return self.hidden[index]

    def __len__(self) -> int:
        return len(self.hidden)

    def select(self, rows: Tensor, same_sources: bool = False) -> Self:
        """The state of these batch rows, in this order; a row may repeat.

        `same_sources` says that each place keeps its source sentence, so `memory` need not move.
        """
        memory, keys, mask = (
            tensor if tensor is None or same_sources else tensor.index_select(0, rows)
            for tensor in (self.memory, self.keys, self.mask)
        )
        hidden, context = self.hidden.index_select(1, rows), self.context.index_select(0, rows)
        cell = None if self.cell is None else self.cell.index_select(1, rows)
        return type(self)(hidden, context, memory, keys, mask, None, self.drifting, cell)


class AttentionState(DecoderState):
    """Indexes as the book's Bahdanau state: the encoder's outputs, the RNN's state, valid_len."""

    def __getitem__(self, index: Any) -> Any:
        valid_len = None if self.mask is None else self.mask.sum(dim=1)
        return (self.memory, self.rnn_state, valid_len)[index]

    def __len__(self) -> int:
        return 3
