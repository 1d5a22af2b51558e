"""Teacher forcing outside training: the model's numbers for a translation that is known."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from seq2seq import budget
from seq2seq.model.encoder_decoder import Decoder
from seq2seq.model.state import DecoderState
from seq2seq.text.padding import shift_right


@dataclass(frozen=True)
class Forced:
    logits: Tensor  # (batch, steps, vocab)
    attention: Tensor | None  # (batch, steps, source)

    def unpadded(self, row: int, source_len: int, target_len: int) -> "Forced":
        """One row, as a batch of one."""
        own = (slice(row, row + 1), slice(target_len))
        attention = None if self.attention is None else self.attention[own][:, :, :source_len]
        return Forced(self.logits[own], attention)


def decode_step(
    decoder: Decoder, tokens: Tensor, state: DecoderState, step: int, allowed: Tensor | None
) -> tuple[Tensor, DecoderState]:
    """The decoder on tokens (batch, 1), its attention kept to where `allowed[step]` is True.

    `allowed` is (steps, source). It narrows the state's own mask, and has no say past its last row.
    """
    if allowed is None or step >= len(allowed):
        return decoder(tokens, state)
    mask = allowed[step].expand(len(tokens), -1)
    narrowed = replace(state, mask=mask if state.mask is None else mask & state.mask)
    logits, following = decoder(tokens, narrowed)
    return logits, replace(following, mask=state.mask)


def teacher_force(
    decoder: Decoder,
    state: DecoderState,
    labels: Tensor,
    bos_id: int,
    allowed: Tensor | None = None,
) -> Forced:
    """One call of the decoder; or, if the context or the mask changes, one for each step."""
    inputs = shift_right(labels, bos_id)
    if not state.drifting and allowed is None:
        all_logits, state = decoder(inputs, state)
        return Forced(all_logits, state.attention)
    budget.reserve_logits(*labels.shape)
    logits, weights = [], []
    for step, tokens in enumerate(inputs.split(1, dim=1)):
        step_logits, state = decode_step(decoder, tokens, state, step, allowed)
        logits.append(step_logits)
        if state.attention is not None:
            weights.append(state.attention)
    return Forced(torch.cat(logits, dim=1), torch.cat(weights, dim=1) if weights else None)
