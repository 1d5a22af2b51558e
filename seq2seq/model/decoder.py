"""The decoder: the tokens so far and a state in, logits for each next token out."""

from dataclasses import replace
from typing import Literal

import torch
from torch import Tensor, nn

from seq2seq.errors import InputError
from seq2seq.model.attention import Attention
from seq2seq.model.bridge import Bridge
from seq2seq.model.cells import Cell, RnnState, hidden_and_cell, make_rnn
from seq2seq.model.masking import valid_mask
from seq2seq.model.state import DecoderState

OutputLayer = Literal["linear", "mlp"]


class Seq2SeqDecoder(nn.Module):
    """An embedding, a GRU that reads it joined to the context, and `dense` to the vocabulary.

    With none of the keyword options, it is the book's decoder.
    `attention` comes after the GRU and is not fed back, so teacher forcing stays one GRU call.
    With `tied_embeddings`, `dense` shares the embedding's matrix.
    The "mlp" output layer puts a hidden layer, with tanh, before `dense`.
    """

    def __init__(
        self,
        vocab_size: int,
        embed_size: int,
        num_hiddens: int,
        num_layers: int,
        dropout: float = 0,
        *,
        cell: Cell = "gru",
        attention: bool = False,
        output_layer: OutputLayer = "linear",
        tied_embeddings: bool = False,
        embed_dropout: float = 0,
    ) -> None:
        super().__init__()
        if output_layer not in ("linear", "mlp"):
            raise InputError(f'output_layer is "linear" or "mlp", not {output_layer!r}.')
        self.embedding = nn.Embedding(vocab_size, embed_size)
        self.rnn = make_rnn(cell, embed_size + num_hiddens, num_hiddens, num_layers, dropout)
        self.bridge: Bridge | None = None  # EncoderDecoder adds one if the sizes differ
        self.attention = Attention(num_hiddens) if attention else None
        self.readout: nn.Linear | None = None
        if attention or tied_embeddings:
            self.readout = nn.Linear(num_hiddens * (2 if attention else 1), embed_size)
            self.norm = nn.LayerNorm(embed_size)
        width = num_hiddens if self.readout is None else embed_size
        self.mlp = nn.Linear(width, width) if output_layer == "mlp" else None
        self.dense = nn.Linear(width, vocab_size)
        self.tied_embeddings = tied_embeddings
        self.embed_dropout = embed_dropout
        self.readout_dropout = dropout
        if tied_embeddings:  # small, to suit the logits; forward scales it up again
            nn.init.normal_(self.embedding.weight, std=embed_size**-0.5)
            self.dense.weight = self.embedding.weight

    def init_state(
        self, enc_outputs: tuple[Tensor, RnnState], valid_len: Tensor | None = None
    ) -> DecoderState:
        """Starts from the encoder's top layers. `valid_len` keeps attention off the padding."""
        output, state = enc_outputs if self.bridge is None else self.bridge(*enc_outputs)
        state, cell = hidden_and_cell(state)  # only an LSTM has a cell
        hidden = state[-self.rnn.num_layers :]  # (layers, batch, hidden)
        cell = None if cell is None else cell[-self.rnn.num_layers :]
        context = state[-1]  # (batch, hidden)
        if self.attention is None:
            return DecoderState(hidden, context, cell=cell)
        memory = output.permute(1, 0, 2)  # (batch, source, hidden)
        keys = self.attention.key(memory)
        mask = None if valid_len is None else valid_mask(valid_len, *memory.shape[:2])
        return DecoderState(hidden, context, memory, keys, mask, cell=cell)

    def forward(self, X: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
        """Tokens (batch, steps) -> logits (batch, steps, vocab) and the next state."""
        embedded = self.embedding(X)  # (batch, steps, embed)
        if self.tied_embeddings:
            embedded = embedded * embedded.shape[2] ** 0.5
        embedded = nn.functional.dropout(embedded, self.embed_dropout, self.training)
        embedded = embedded.permute(1, 0, 2)  # (steps, batch, embed)
        context = state.context.repeat(X.shape[1], 1, 1)  # (steps, batch, hidden)
        joined = torch.cat((embedded, context), dim=2)  # (steps, batch, embed + hidden)
        output, rnn_state = self.rnn(joined, state.rnn_state)
        features = output.permute(1, 0, 2)  # (batch, steps, hidden)
        weights = None
        if self.attention is not None:
            attended, weights = self.attention(features, state.keys, state.memory, state.mask)
            features = torch.cat((features, attended), dim=2)  # (batch, steps, 2 * hidden)
        if self.readout is not None:
            features = nn.functional.dropout(features, self.readout_dropout, self.training)
            features = self.norm(self.readout(features))  # (batch, steps, embed)
        if self.mlp is not None:
            features = self.mlp(features).tanh()
        logits = self.dense(features)  # (batch, steps, vocab)
        hidden, cell = hidden_and_cell(rnn_state)
        context = hidden[-1] if state.drifting else state.context
        return logits, replace(state, hidden=hidden, cell=cell, context=context, attention=weights)
