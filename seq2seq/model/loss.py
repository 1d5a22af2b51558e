"""Cross-entropy that ignores padding."""

from typing import Literal

import torch
from torch import Tensor, nn

from seq2seq.errors import InputError
from seq2seq.model.masking import sequence_mask

Normalize = Literal["steps", "tokens"]


class MaskedSoftmaxCELoss(nn.Module):
    """One loss a sentence.

    `normalize="steps"` divides by the padded length, as the book does, so more padding gives a
    smaller figure. `normalize="tokens"` divides by the sentence's real tokens.
    """

    def __init__(self, normalize: Normalize = "steps", label_smoothing: float = 0) -> None:
        super().__init__()
        if normalize not in ("steps", "tokens"):
            raise InputError(f'normalize is "steps" or "tokens", not {normalize!r}.')
        self.normalize = normalize
        self.label_smoothing = label_smoothing

    def per_token(self, pred: Tensor, label: Tensor, valid_len: Tensor) -> Tensor:
        """Logits (batch, steps, vocab) and labels (batch, steps) -> losses (batch, steps)."""
        weights = sequence_mask(torch.ones_like(label), valid_len)
        # 0 * NaN is still NaN, so whatever lies under the mask is wiped first.
        pred = torch.where(weights[:, :, None] == 1, pred, 0)
        unweighted_loss = nn.functional.cross_entropy(
            pred.flatten(0, 1),  # (batch * steps, vocab)
            (label * weights).flatten(),
            reduction="none",
            label_smoothing=self.label_smoothing,
        ).view_as(label)
        return unweighted_loss * weights

    def forward(self, pred: Tensor, label: Tensor, valid_len: Tensor) -> Tensor:
        """Logits (batch, steps, vocab) and labels (batch, steps) -> losses (batch,)."""
        total = self.per_token(pred, label, valid_len).sum(dim=1)
        num_steps = label.shape[1]
        return total / (num_steps if self.normalize == "steps" else valid_len.clamp(1, num_steps))
