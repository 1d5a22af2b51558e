"""The decoder: the tokens so far and a state in, logits for each next token out."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from seq2seq.model.attention import Attention
from seq2seq.model.embedding import TokenEmbedding
from seq2seq.model.layers import GRU, Linear
from seq2seq.model.masking import valid_mask
from seq2seq.model.state import DecoderState


class Seq2SeqDecoder(nn.Module):
    """An embedding, a GRU that reads it joined to the context, and `dense` to the vocabulary.

    `attention` comes after the GRU and is not fed back, so teacher forcing stays one GRU call.
    With `tied_embeddings`, `dense` shares the embedding's matrix.
    """

    def __init__(
        self,
        vocab_size: int,
        embed_size: int,
        num_hiddens: int,
        num_layers: int,
        dropout: float = 0,
        *,
        attention: bool = False,
        tied_embeddings: bool = False,
        embed_dropout: float = 0,
    ) -> None:
        super().__init__()
        self.embedding = TokenEmbedding(vocab_size, embed_size, tied_embeddings, embed_dropout)
        self.rnn = GRU(
            embed_size + num_hiddens,
            num_hiddens,
            num_layers,
            dropout=dropout if num_layers > 1 else 0,
        )
        self.attention = Attention(num_hiddens) if attention else None
        self.readout: Linear | None = None
        if attention or tied_embeddings:
            self.dropout = dropout
            self.readout = Linear(num_hiddens * (2 if attention else 1), embed_size)
            self.norm = nn.LayerNorm(embed_size)
        self.dense = Linear(num_hiddens if self.readout is None else embed_size, vocab_size)
        if tied_embeddings:
            self.dense.weight = self.embedding.weight

    def init_state(
        self, enc_outputs: tuple[Tensor, Tensor], valid_len: Tensor | None = None
    ) -> DecoderState:
        """Starts from the encoder's top layers. `valid_len` keeps attention off the padding."""
        output, hidden = enc_outputs
        state = DecoderState(hidden[-self.rnn.num_layers :].contiguous(), context=hidden[-1])
        if self.attention is not None:
            state.memory = output.permute(1, 0, 2).contiguous()  # (batch, source, hidden)
            state.keys = self.attention.key(state.memory)
            if valid_len is not None:
                mask = valid_mask(valid_len, output.shape[1], output.shape[0])
                state.mask = None if mask.all() else mask
        return state

    def fix_context(self, state: DecoderState) -> DecoderState:
        """For speed: a context that never changes adds the same to the GRU's gates at each step."""
        share = None if state.drifting else self.rnn.share_of(state.context)
        return replace(state, context_share=share)

    def forward(self, X: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
        """Tokens (batch, steps) -> logits (batch, steps, vocab) and the next state."""
        embedded = self.embedding(X).permute(1, 0, 2)  # (steps, batch, embed)
        if state.context_share is None:
            context = state.context.repeat(X.shape[1], 1, 1)  # (steps, batch, hidden)
            output, hidden = self.rnn(torch.cat((embedded, context), dim=2), state.hidden)
        else:  # the same sum, with the context's part worked out beforehand
            output, hidden = self.rnn(embedded, state.hidden, state.context_share)
        features = output.permute(1, 0, 2)  # (batch, steps, hidden)
        weights = None
        if self.attention is not None:
            attended, weights = self.attention(features, state.keys, state.memory, state.mask)
            features = torch.cat((features, attended), dim=2)  # (batch, steps, 2 * hidden)
        if self.readout is not None:
            if self.training:
                features = nn.functional.dropout(features, self.dropout)
            features = self.norm(self.readout(features))  # (batch, steps, embed)
        context = hidden[-1] if state.drifting else state.context
        return self.dense(features), replace(
            state, hidden=hidden, context=context, attention=weights
        )
