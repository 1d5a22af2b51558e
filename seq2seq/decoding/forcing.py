"""Teacher forcing outside training: the model's numbers for a translation that is known."""

from dataclasses import dataclass

import torch
from torch import Tensor

from seq2seq.model.decoder import Seq2SeqDecoder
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


def teacher_force(
    decoder: Seq2SeqDecoder, state: DecoderState, labels: Tensor, bos_id: int
) -> Forced:
    """One call of the decoder; or, if the context drifts, one a step, as in a search."""
    inputs = shift_right(labels, bos_id)
    if not state.drifting:
        all_logits, state = decoder(inputs, decoder.fix_context(state))
        return Forced(all_logits, state.attention)
    logits, weights = [], []
    for tokens in inputs.split(1, dim=1):
        step_logits, state = decoder(tokens, state)
        logits.append(step_logits)
        if state.attention is not None:
            weights.append(state.attention)
    return Forced(torch.cat(logits, dim=1), torch.cat(weights, dim=1) if weights else None)
