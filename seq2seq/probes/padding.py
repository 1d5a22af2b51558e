"""What padding does to a translation with no mask, beside the same run with one."""

from dataclasses import dataclass

import torch

from seq2seq import limits
from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.search import search
from seq2seq.model.state import DecoderState
from seq2seq.text import verbatim
from seq2seq.text.padding import pad
from seq2seq.translator import Translator

CURVE_PADS = (0, 1, 2, 4, 8, 16, 32)


@dataclass(frozen=True)
class PaddedRun:
    text: str
    similarity: float  # the cosine between its context and the unpadded sentence's
    attention: list[float] | None  # each source position's share, averaged over the steps
    leak: float | None  # the share that falls on padding


@dataclass(frozen=True)
class DriftPoint:
    pads: int
    masked: float  # similarities, as above
    unmasked: float


@dataclass(frozen=True)
class PaddingView:
    source_tokens: list[str]  # padding included
    valid_len: int
    masked: PaddedRun
    unmasked: PaddedRun
    curve: list[DriftPoint]


@torch.inference_mode()
def padding_drift(translator: Translator, text: str, pads: int) -> PaddingView:
    """Translates `text` greedily with `pads` <pad> tokens after it."""
    limits.check_range("The number of pads", pads, 0, limits.MAX_ADDED_PADS)
    source = translator.read_strictly(text)
    codec, decoder, length = translator.codec, translator.model.decoder, len(source.ids)
    states = {count: _encode_both(translator, source.ids, count) for count in {pads, *CURVE_PADS}}
    similarities = {
        count: torch.cosine_similarity(state.context, states[0].context[:1]).tolist()
        for count, state in sorted(states.items())
    }

    found = search(decoder, states[pads], codec.target, [translator.max_steps(source.ids)] * 2)
    outputs = [best.ids() for best in found]
    labels, _ = pad(outputs, codec.target.pad_id)
    attention = teacher_force(decoder, states[pads], labels, codec.target.bos_id).attention
    runs = []
    for row, ids in enumerate(outputs):
        shares = None if attention is None else attention[row, : len(ids)].mean(dim=0).tolist()
        translation, _ = verbatim.restore(codec.write(ids), source.hidden, [])
        leak = None if shares is None else sum(shares[length:], 0.0)
        runs.append(PaddedRun(translation, similarities[pads][row], shares, leak))
    return PaddingView(
        source_tokens=[codec.source.tokens[i] for i in source.ids + [codec.source.pad_id] * pads],
        valid_len=length,
        masked=runs[0],
        unmasked=runs[1],
        curve=[DriftPoint(count, *pair) for count, pair in similarities.items()],
    )


def _encode_both(translator: Translator, ids: list[int], pads: int) -> DecoderState:
    """Row 0 is masked. Row 1 is told that its padding is real, which is to have no mask."""
    width = len(ids) + pads
    tokens, _ = pad([ids, ids], translator.codec.source.pad_id, width)
    state = translator.model.encode(tokens, torch.tensor([len(ids), width]))
    state.drifting = translator.config.book is not None
    return state
