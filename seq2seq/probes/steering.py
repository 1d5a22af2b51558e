"""Interfere with a translation, and decode the rest of it again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import torch
from torch import Tensor

from seq2seq import limits
from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.search import search
from seq2seq.decoding.trace import RUNNERS_UP, TokenIds, Trace, record_trace
from seq2seq.errors import InputError
from seq2seq.fast import accelerate
from seq2seq.model.state import DecoderState
from seq2seq.translator import Translator

_MISTAKE_STEPS = 4


@dataclass(frozen=True)
class Edits:
    """Steps and source positions count from 0."""

    hidden: tuple[int, ...] = ()  # source positions that attention may not see
    pointed: tuple[int, int] | None = None  # a step, and the one position that it sees
    wrong: tuple[int, int] | None = None  # a step, and the token id that it must give

    def allowed(self, num_steps: int, state: DecoderState) -> Tensor | None:
        """Where attention may look: (steps, source). None if it is left alone."""
        if state.memory is None or (not self.hidden and self.pointed is None):
            return None
        width = state.memory.shape[1]  # a book model's has padding
        allowed = torch.ones((num_steps, width), dtype=torch.bool)
        allowed[:, list(self.hidden)] = False
        if self.pointed is not None:
            step, position = self.pointed
            allowed[step] = torch.arange(width) == position
        return allowed

    def within(self, num_steps: int) -> "Edits":
        """Without those at a step that a translation of this length does not have."""
        pointed, wrong = (
            edit if edit and edit[0] < num_steps else None for edit in (self.pointed, self.wrong)
        )
        return replace(self, pointed=pointed, wrong=wrong)


def source_len(translator: Translator, ids: Sequence[int]) -> int:
    """How many of these tokens the model reads. A book model cuts a long sentence short."""
    return int(translator.reader.batch([ids])[1])


@torch.inference_mode()
def steer(
    translator: Translator,
    text: str,
    hide: Sequence[int] = (),
    point: tuple[int, int] | None = None,
    beam_size: int | None = None,
) -> Trace:
    """Translates one sentence with its attention masked by hand.

    No step sees the source positions in `hide`. With `point=(step, position)`, that step sees only
    that position; the tokens before it stay as they were.
    """
    if not translator.config.architecture.attention:
        raise InputError("This model has no attention to mask.")
    source = translator.read_strictly(text)
    if point is not None:
        limits.check_range("The step to point", point[0], 0, limits.MAX_SENTENCE_TOKENS - 1)
    for position in [*hide, *(point[1:] if point else ())]:
        limits.check_range("A source position", position, 0, source_len(translator, source.ids) - 1)
    plain = translator.trace(text, beam_size).target_ids
    asked = Edits(tuple(hide), point)
    ids, made = decode_again(translator, TokenIds(source.ids, plain), asked, beam_size)
    if made != asked:
        raise InputError(f"The step to point must be below {len(ids)}, the translation's length.")
    state = translator.encode([source.ids])
    forced = teacher_force(
        accelerate(translator.model).decoder,
        state,
        torch.tensor([ids]),
        translator.codec.target.bos_id,
        made.allowed(len(ids), state),
    )
    return record_trace(
        translator.reader, source, ids, forced.unpadded(0, len(source.ids), len(ids))
    )


@torch.inference_mode()
def decode_again(
    translator: Translator,
    before: TokenIds,
    edits: Edits,
    beam_size: int | None = None,
    forced_steps: int = 0,
) -> tuple[list[int], Edits]:
    """The new target ids, and the edits that were made: one past the last step cannot be.

    Edits are made in the order of their steps, each to the translation that those before it gave.
    A beam would otherwise change its earlier tokens to suit a later edit.
    """
    ids, made = list(before.target_ids), Edits()
    changes = [(0, Edits(edits.hidden))] if edits.hidden else []
    changes += [(edits.pointed[0], Edits(pointed=edits.pointed))] if edits.pointed else []
    changes += [(edits.wrong[0], Edits(wrong=edits.wrong))] if edits.wrong else []
    if not changes:
        return ids, made
    decoder, state = accelerate(translator.model).decoder, translator.encode([before.source_ids])
    for step, change in sorted(changes, key=lambda item: item[0]):
        if step >= len(ids):
            break
        made = replace(made, **{name: edit for name, edit in vars(change).items() if edit})
        prefix = ids[: max(step, forced_steps)]
        if change.wrong:
            prefix, forced_steps = [*ids[:step], change.wrong[1]], step + 1
        max_steps = max(translator.reader.max_steps(before.source_ids), len(ids))
        (best,) = search(
            decoder,
            state,
            translator.codec.target,
            [max_steps],
            translator.beam_size(beam_size),
            prefix,
            allowed=made.allowed(max_steps, state),
        )
        ids = best.ids()
    return ids, made


def new_steps(before: Sequence[int], after: Sequence[int]) -> set[int]:
    """The steps of `after` whose token is new. One that has only moved along is not."""
    blocks = SequenceMatcher(a=before, b=after, autojunk=False).get_matching_blocks()
    kept = {step for _, start, size in blocks for step in range(start, start + size)}
    return set(range(len(after))) - kept


@torch.inference_mode()
def find_mistake(
    translator: Translator, said: TokenIds, reference: Sequence[int], beam_size: int | None = None
) -> tuple[int, int] | None:
    """A step and a wrong token for it: the earliest that changes two later tokens, or the most.

    It tries the last runner-up of the first few steps, since the first is often just as right.
    """
    vocabulary, start = translator.codec.target, said.target_ids[:_MISTAKE_STEPS]
    decoder, state = accelerate(translator.model).decoder, translator.encode([said.source_ids])
    logits = teacher_force(decoder, state, torch.tensor([start]), vocabulary.bos_id).logits[0]
    likeliest = logits.topk(min(RUNNERS_UP + 1, logits.shape[1])).indices.tolist()
    special = (*vocabulary.never_emitted, vocabulary.eos_id)
    spread: dict[tuple[int, int], int] = {}
    for step, (own, label, options) in enumerate(zip(start, reference, likeliest, strict=False)):
        if others := [token for token in options if token not in (own, label, *special)]:
            wrong = step, others[-1]
            ids, _ = decode_again(translator, said, Edits(wrong=wrong), beam_size)
            spread[wrong] = sum(later > step for later in new_steps(said.target_ids, ids))
            if spread[wrong] >= 2:
                break
    return max(spread, key=spread.__getitem__, default=None)
