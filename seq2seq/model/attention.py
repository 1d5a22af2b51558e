"""Scaled dot-product attention that gives padding no weight."""

import torch
from torch import Tensor, nn


class Attention(nn.Module):
    """`key` maps the encoder's outputs to keys; the decoder applies it once a sentence."""

    def __init__(self, num_hiddens: int) -> None:
        super().__init__()
        self.key = nn.Linear(num_hiddens, num_hiddens, bias=False)

    def forward(
        self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """Gives the attended values (batch, steps, hidden) and weights (batch, steps, source).

        queries: (batch, steps, hidden); keys, values: (batch, source, hidden);
        mask: (batch, source), True where the source is real.
        """
        scores = torch.bmm(queries, keys.transpose(1, 2)) * queries.shape[-1] ** -0.5
        if mask is None:
            weights = scores.softmax(dim=-1)
        else:
            # A finite fill, then a product: a row with nothing to attend to gets zeros, not NaN.
            scores = scores.where(mask[:, None], torch.finfo(scores.dtype).min)
            weights = scores.softmax(dim=-1) * mask[:, None]
        return torch.bmm(weights, values), weights
