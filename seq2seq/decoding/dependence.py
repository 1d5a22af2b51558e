"""What stands in for attention when a model has none: leave words out, and see what changes."""

from collections.abc import Sequence

import torch

from seq2seq.decoding.forcing import teacher_force
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.text.codec import TextCodec

# A token that loses this many nats is the words' own, whatever the others lose. Those of a long
# phrase each lose less, because they help to predict one another.
_CLEAR_DROP_OF_A_WORD, _CLEAR_DROP_OF_A_PHRASE = 8.0, 4.0
_WORD_TOKENS = 2


@torch.inference_mode()
def dependence(
    model: EncoderDecoder,
    codec: TextCodec,
    whole: Sequence[int],
    rest: Sequence[int],
    target: Sequence[int],
) -> list[float]:
    """For each target token, from 0 to 1, how much it needs what `rest` lacks of the source."""
    state, labels = model.encode(*codec.source_batch([whole, rest])), torch.tensor([target] * 2)
    logits = teacher_force(model.decoder, state, labels, codec.target.bos_id).logits
    with_all, without = logits.log_softmax(dim=2).gather(2, labels[:, :, None])[:, :, 0]
    is_a_word = len(whole) - len(rest) <= _WORD_TOKENS
    clear = _CLEAR_DROP_OF_A_WORD if is_a_word else _CLEAR_DROP_OF_A_PHRASE
    drop = (with_all - without).clamp(0, clear)
    # Squared, or a noun's article would count nearly as much as the noun.
    return (drop / drop.max().clamp(min=1e-6)).square().tolist()
