"""What padding does to a translation with no mask, beside the same run with one."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from seq2seq import limits
from seq2seq.decoding.choosing import choose
from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.search import search
from seq2seq.fast.route import accelerate, with_layers
from seq2seq.model.state import DecoderState
from seq2seq.text.padding import pad
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

CURVE_PADS = (0, 1, 2, 4, 8, 16, 32)


@dataclass(frozen=True)
class PaddedRun:
    text: str
    similarity: float  # the cosine between its context and the unpadded sentence's
    attention: list[float] | None  # each source position's share, averaged over the steps
    leak: float | None  # the share that falls on padding
    curve: list[tuple[int, float]]  # the similarity at other numbers of pads


@dataclass(frozen=True)
class PaddingView(Drawn):
    source_tokens: list[str]  # padding included
    valid_len: int
    masked: PaddedRun
    unmasked: PaddedRun


@torch.inference_mode()
def padding_drift(
    translator: Translator,
    text: str,
    pads: int,
    beam_size: int | None = None,
    prefix: Sequence[int] = (),
) -> PaddingView:
    """Translates `text` with `pads` <pad> tokens after it, by the same search as `translate`."""
    limits.check_range("The number of pads", pads, 0, limits.MAX_ADDED_PADS)
    translator.check_forced(prefix)
    source = translator.read_strictly(text)
    codec, length = translator.codec, len(source.ids)
    decoder = accelerate(translator.model).decoder
    state = _encode(translator, source.ids, read=(0, pads))  # row 0 is masked, row 1 is not
    curves = _curves(translator, source.ids, pads, state)

    max_steps = [max(translator.reader.max_steps(source.ids), len(prefix))] * 2
    found = search(decoder, state, codec.target, max_steps, translator.beam_size(beam_size), prefix)
    outputs = [choose(translator.reader, source, best)[1].ids() for best in found]
    labels, _ = pad(outputs, codec.target.pad_id)
    attention = teacher_force(decoder, state, labels, codec.target.bos_id).attention
    runs = []
    for row, ids in enumerate(outputs):
        own = None if attention is None else attention[row, : len(ids)]
        shares = None if own is None else own.mean(dim=0).tolist()
        translation = translator.reader.write(source, ids, own)[0].text
        leak = None if shares is None else sum(shares[length:], 0.0)
        curve = curves[row]
        runs.append(PaddedRun(translation, curve[pads], shares, leak, sorted(curve.items())))
    return PaddingView(
        source_tokens=[codec.source.tokens[i] for i in source.ids + [codec.source.pad_id] * pads],
        valid_len=length,
        masked=runs[0],
        unmasked=runs[1],
    )


def _curves(
    translator: Translator, ids: list[int], pads: int, both: DecoderState
) -> tuple[dict[int, float], dict[int, float]]:
    """Similarity by number of pads: with the mask, and without."""
    clean = _encode(translator, ids, read=(0,)).context
    # One batch serves the whole curve. Its first row has the most pads, all of them masked.
    widest = _encode(translator, ids, read=CURVE_PADS).context
    contexts = torch.cat((clean, both.context, widest))
    unpadded, masked, unmasked, *similarities = torch.cosine_similarity(contexts, clean).tolist()
    return (
        {0: unpadded, CURVE_PADS[-1]: similarities[0], pads: masked},
        dict(zip(CURVE_PADS, similarities, strict=True)) | {pads: unmasked},
    )


def _encode(translator: Translator, ids: list[int], read: tuple[int, ...]) -> DecoderState:
    """Row i is told that `read[i]` of its pads are real, which is to have no mask on them."""
    valid_len = len(ids) + torch.tensor(read)
    tokens, _ = pad([ids] * len(read), translator.codec.source.pad_id, int(valid_len.max()))
    model = accelerate(translator.model)
    encoder = with_layers(model.encoder, skips_padding=True)  # also for a model trained without
    state = model.decoder.init_state(encoder(tokens, valid_len), valid_len)
    state.drifting = translator.reader.drifting
    return state
