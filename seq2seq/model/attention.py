"""Two ways to score the source's positions. Neither gives padding any weight.

Both take queries (batch, steps, hidden), keys and values (batch, source, hidden), and a mask
(batch, source) that is True where the source is real. They give the attended values
(batch, steps, hidden) and the weights (batch, steps, source).
"""

import torch
from torch import Tensor, nn


def masked_softmax(scores: Tensor, mask: Tensor | None) -> Tensor:
    if mask is None:
        return scores.softmax(dim=-1)
    # A finite fill, then a product: a row with nothing to attend to gets zeros, not NaN.
    scores = scores.where(mask[:, None], torch.finfo(scores.dtype).min)
    return scores.softmax(dim=-1) * mask[:, None]


class Attention(nn.Module):
    """Scaled dot products. `key` makes the keys; the decoder applies it once a sentence."""

    def __init__(self, num_hiddens: int) -> None:
        super().__init__()
        self.key = nn.Linear(num_hiddens, num_hiddens, bias=False)

    def forward(
        self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        scores = torch.bmm(queries, keys.transpose(1, 2)) * queries.shape[-1] ** -0.5
        weights = masked_softmax(scores, mask)
        return torch.bmm(weights, values), weights


class AdditiveAttention(nn.Module):
    """w_v · tanh(W_q q + W_k k). The decoder applies `W_k` once a sentence, to make the keys."""

    def __init__(self, num_hiddens: int, dropout: float = 0) -> None:
        super().__init__()
        self.W_k = nn.Linear(num_hiddens, num_hiddens, bias=False)
        self.W_q = nn.Linear(num_hiddens, num_hiddens, bias=False)
        self.w_v = nn.Linear(num_hiddens, 1, bias=False)
        self.dropout = nn.Dropout(dropout)

    def forward(
        self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        features = self.W_q(queries)[:, :, None] + keys[:, None]  # (batch, steps, source, hidden)
        scores = self.w_v(features.tanh()).squeeze(3)  # (batch, steps, source)
        weights = masked_softmax(scores, mask)
        return torch.bmm(self.dropout(weights), values), weights
