"""Cross-entropy that ignores padding."""

from typing import Literal

from torch import Tensor, nn

from seq2seq.errors import InputError
from seq2seq.model.masking import valid_mask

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
        real = valid_mask(valid_len, *label.shape).flatten().nonzero().squeeze(1)
        logits = pred.flatten(0, 1)
        # Leaving padding out equals weighting it by 0, except that 0 * NaN would still be NaN.
        losses = nn.functional.cross_entropy(
            logits if len(real) == len(logits) else logits.index_select(0, real),
            label.flatten()[real],
            reduction="none",
            label_smoothing=self.label_smoothing,
        )
        return losses.new_zeros(label.numel()).index_copy(0, real, losses).view_as(label)

    def forward(self, pred: Tensor, label: Tensor, valid_len: Tensor) -> Tensor:
        """Logits (batch, steps, vocab) and labels (batch, steps) -> losses (batch,)."""
        total = self.per_token(pred, label, valid_len).sum(dim=1)
        num_steps = label.shape[1]
        return total / (num_steps if self.normalize == "steps" else valid_len.clamp(1, num_steps))
