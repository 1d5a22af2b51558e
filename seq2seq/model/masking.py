"""Which positions of a padded batch are real."""

import torch
from torch import Tensor

from seq2seq.errors import InputError


def valid_mask(valid_len: Tensor, batch_size: int, num_steps: int) -> Tensor:
    """True at the first `valid_len[i]` positions of row i: (batch,) -> (batch, steps)."""
    if valid_len.shape != (batch_size,):
        raise InputError(
            f"valid_len needs one length a row, in one dimension, but it has "
            f"{valid_len.numel()} for {batch_size} rows."
        )
    if not (valid_len >= 0).all():
        raise InputError("valid_len cannot be negative.")
    positions = torch.arange(num_steps, device=valid_len.device)
    return positions[None, :] < valid_len[:, None]


def sequence_mask(X: Tensor, valid_len: Tensor, value: float = 0) -> Tensor:
    """A copy of `X` in which row i holds `value` from position `valid_len[i]` on."""
    if X.dim() < 2:
        raise InputError(f"sequence_mask needs rows and steps, but X has shape {tuple(X.shape)}.")
    mask = valid_mask(torch.as_tensor(valid_len, device=X.device), X.shape[0], X.shape[1])
    mask = mask.reshape(mask.shape + (1,) * (X.dim() - 2))  # (batch, steps, 1, ...)
    return X.masked_fill(~mask, value)
