"""The encoder: source tokens in, one output a token and a final state out."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from seq2seq.errors import InputError
from seq2seq.model.cells import Cell, RnnState, each, make_rnn
from seq2seq.model.masking import valid_mask


class Seq2SeqEncoder(nn.Module):
    """An embedding and a GRU. With none of the keyword options, it is the book's encoder.

    With `bidirectional`, each direction has half of `num_hiddens`, so no shape changes.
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
        skips_padding: bool = True,
        bidirectional: bool = False,
        tied_embeddings: bool = False,
        embed_dropout: float = 0,
    ) -> None:
        super().__init__()
        if bidirectional and num_hiddens % 2:
            raise InputError("A bidirectional encoder needs an even num_hiddens.")
        self.embedding = nn.Embedding(vocab_size, embed_size)
        units = num_hiddens // 2 if bidirectional else num_hiddens
        self.rnn = make_rnn(cell, embed_size, units, num_layers, dropout, bidirectional)
        self.skips_padding = skips_padding
        self.tied_embeddings = tied_embeddings
        self.embed_dropout = embed_dropout
        if tied_embeddings:  # small, to suit the decoder's logits; forward scales it up again
            nn.init.normal_(self.embedding.weight, std=embed_size**-0.5)

    def forward(self, X: Tensor, valid_len: Tensor | None = None) -> tuple[Tensor, RnnState]:
        """Tokens (batch, steps) -> output (steps, batch, hidden), state (layers, batch, hidden).

        With `valid_len` and `skips_padding`, padding is never read and its outputs are zero.
        """
        embedded = self.embedding(X)  # (batch, steps, embed)
        if self.tied_embeddings:
            embedded = embedded * embedded.shape[2] ** 0.5
        embedded = nn.functional.dropout(embedded, self.embed_dropout, self.training)
        embedded = embedded.permute(1, 0, 2)  # (steps, batch, embed)
        mask = None if valid_len is None else valid_mask(valid_len, *X.shape)
        if mask is None or mask.all() or not self.skips_padding:
            output, state = self.rnn(embedded)
        else:
            output, state = self._skip_padding(embedded, mask.sum(dim=1))
        if self.rnn.bidirectional:  # a layer's two directions, side by side
            state = each(state, lambda both: torch.cat((both[0::2], both[1::2]), dim=2))
        return output, state

    def _skip_padding(self, embedded: Tensor, lengths: Tensor) -> tuple[Tensor, RnnState]:
        # Packing refuses an empty row, so such a row reads one step and is zeroed afterwards.
        packed = pack_padded_sequence(embedded, lengths.clamp(min=1).cpu(), enforce_sorted=False)
        output, state = self.rnn(packed)
        output, _ = pad_packed_sequence(output, total_length=embedded.shape[0])
        empty = (lengths == 0)[None, :, None]
        return output.masked_fill(empty, 0), each(state, lambda last: last.masked_fill(empty, 0))
