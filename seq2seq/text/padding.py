"""Padding and the <bos> shift."""

from collections.abc import Sequence

import torch
from torch import Tensor


def pad(
    rows: Sequence[Sequence[int]], pad_id: int, num_steps: int | None = None
) -> tuple[Tensor, Tensor]:
    """Tokens (batch, steps) and valid_len (batch,). As in the book, `num_steps` also truncates."""
    width = num_steps or max(map(len, rows))
    tokens = [[*row[:width], *[pad_id] * (width - len(row))] for row in rows]
    return torch.tensor(tokens), torch.tensor([min(len(row), width) for row in rows])


def shift_right(labels: Tensor, bos_id: int) -> Tensor:
    """The decoder's input under teacher forcing: <bos>, then each label but the last."""
    return torch.cat((labels.new_full((len(labels), 1), bos_id), labels[:, :-1]), dim=1)
