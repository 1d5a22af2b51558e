"""The book's Bahdanau decoder, which looks at the source before each step."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from seq2seq.model.attention import AdditiveAttention
from seq2seq.model.bridge import Bridge
from seq2seq.model.cells import Cell, RnnState, each, hidden_and_cell, make_rnn
from seq2seq.model.masking import valid_mask
from seq2seq.model.state import AttentionState, DecoderState


class Seq2SeqAttentionDecoder(nn.Module):
    """Each step's context is what attention finds for the top layer's previous state."""

    def __init__(
        self,
        vocab_size: int,
        embed_size: int,
        num_hiddens: int,
        num_layers: int,
        dropout: float = 0,
        *,
        cell: Cell = "gru",
    ) -> None:
        super().__init__()
        self.attention = AdditiveAttention(num_hiddens, dropout)
        self.embedding = nn.Embedding(vocab_size, embed_size)
        self.rnn = make_rnn(cell, num_hiddens + embed_size, num_hiddens, num_layers, dropout)
        self.dense = nn.Linear(num_hiddens, vocab_size)
        self.bridge: Bridge | None = None  # EncoderDecoder adds one if the sizes differ
        self.attention_weights: list[Tensor] = []  # of the last call: (batch, 1, source) a step

    def init_state(
        self, enc_outputs: tuple[Tensor, RnnState], valid_len: Tensor | None = None
    ) -> DecoderState:
        """Starts from the encoder's top layers. `valid_len` keeps attention off the padding."""
        output, state = enc_outputs if self.bridge is None else self.bridge(*enc_outputs)
        hidden, cell = hidden_and_cell(each(state, lambda layers: layers[-self.rnn.num_layers :]))
        memory = output.permute(1, 0, 2)  # (batch, source, hidden)
        keys = self.attention.W_k(memory)
        mask = None if valid_len is None else valid_mask(valid_len, *memory.shape[:2])
        return AttentionState(hidden, hidden[-1], memory, keys, mask, cell=cell)

    def forward(self, X: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
        """Tokens (batch, steps) -> logits (batch, steps, vocab) and the next state."""
        embedded = self.embedding(X).permute(1, 0, 2)  # (steps, batch, embed)
        outputs, all_weights = [], []
        for token in embedded:
            query = state.hidden[-1][:, None]  # (batch, 1, hidden)
            context, weights = self.attention(query, state.keys, state.memory, state.mask)
            joined = torch.cat((context[:, 0], token), dim=1)  # (batch, hidden + embed)
            output, rnn_state = self.rnn(joined[None], state.rnn_state)  # (1, batch, hidden)
            hidden, cell = hidden_and_cell(rnn_state)
            state = replace(state, hidden=hidden, cell=cell)
            outputs.append(output)
            all_weights.append(weights)
        logits = self.dense(torch.cat(outputs).permute(1, 0, 2))  # (batch, steps, vocab)
        self.attention_weights = [weights.detach() for weights in all_weights]
        return logits, replace(state, attention=torch.cat(all_weights, dim=1))
