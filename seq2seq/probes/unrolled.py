"""The model unrolled over one sentence: every cell's state, and what each step gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from seq2seq.decoding.trace import RUNNERS_UP, Alternative
from seq2seq.model.cells import Cell
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.model.masking import sequence_mask
from seq2seq.probes.steering import new_steps
from seq2seq.probes.watching import SHOWN_PADS, Watched
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

SAMPLED_UNITS = 8

Sample = list[int]  # a state's first units, in hundredths; half from each direction if it has two


@dataclass(frozen=True)
class Target:
    label: str
    loss: float  # before the mask
    weight: int


@dataclass(frozen=True)
class Column:
    """One step of the decoder."""

    input: str
    output: Alternative
    likeliest: list[Alternative]
    attention: list[int] | None  # in hundredths
    changed: bool  # by an edit
    target: Target | None  # in training


@dataclass(frozen=True)
class Unrolled(Drawn):
    cell: Cell
    embed_size: int
    encoder_hiddens: int
    num_hiddens: int
    bidirectional: bool
    additive: bool  # attention comes before the cells, and makes each step's context
    reversed: bool
    drifting: bool
    source: list[str]  # with padding
    valid_len: int
    encoder: list[list[Sample]]  # (layers, steps); only a book model has steps for the padding
    state: list[Sample]  # (layers,): the encoder's last
    bridged: list[Sample] | None  # the decoder's first, if a bridge makes it
    decoder: list[list[Sample]]  # (layers, steps)
    columns: list[Column]
    loss: float | None  # in training: the mean over the real tokens


@torch.inference_mode()
def unroll(translator: Translator, run: Watched, before: Sequence[int] | None = None) -> Unrolled:
    """`before` is the translation without the run's edits, to mark the tokens that are new."""
    size, vocabulary = translator.config.architecture, translator.codec.source
    skipped = [vocabulary.pad_id] * (SHOWN_PADS if translator.reader.masks_source else 0)
    directions = 2 if size.bidirectional else 1
    columns, loss = _columns(translator, run), None
    if run.training:
        columns, loss = _with_targets(translator, run, columns)
    elif before is not None:
        columns = _with_changes(columns, before)
    return Unrolled(
        cell=size.cell,
        embed_size=size.embed_size,
        encoder_hiddens=size.encoder_units,
        num_hiddens=size.num_hiddens,
        bidirectional=size.bidirectional,
        additive=size.attention == "additive",
        reversed=translator.codec.reverse_source,
        drifting=run.start.drifting,
        source=[vocabulary.tokens[index] for index in [*run.source[0].tolist(), *skipped]],
        valid_len=run.source_len,
        encoder=_sample(run.encoder.gates().hidden, directions),
        state=_sample(run.state, directions),
        bridged=_sample(run.start.hidden[:, 0], 1) if size.has_bridge else None,
        decoder=_sample(run.decoder.gates().hidden[:, : len(columns)], 1),
        columns=columns,
        loss=loss,
    )


def _hundredths(values: Tensor) -> list[Any]:
    return (values * 100).round().int().tolist()


def _sample(states: Tensor, directions: int) -> list[Any]:
    halves = states.unflatten(-1, (directions, -1))
    return _hundredths(halves[..., : SAMPLED_UNITS // directions].flatten(-2))


def _columns(translator: Translator, run: Watched) -> list[Column]:
    tokens, weights = translator.codec.target.tokens, run.forced.attention
    probabilities = run.forced.logits[0].softmax(dim=1)  # (steps, vocab)
    best = probabilities.topk(min(RUNNERS_UP + 1, len(tokens)))
    # In training a step's output goes nowhere, so it is simply the likeliest token.
    outputs = (best.indices[:, 0] if run.training else run.labels[0]).clone()
    if run.edits.wrong:
        outputs[run.edits.wrong[0]] = run.edits.wrong[1]
    ids = torch.cat((outputs[:, None], best.indices), dim=1)
    options = [
        [Alternative(tokens[index], index, chance) for index, chance in zip(*row, strict=True)]
        for row in zip(ids.tolist(), probabilities.gather(1, ids).tolist(), strict=True)
    ]
    attention = [None] * len(options) if weights is None else _hundredths(weights[0])
    return [
        Column(tokens[read], output, likeliest, looked, changed=False, target=None)
        for read, (output, *likeliest), looked in zip(
            run.inputs[0].tolist(), options, attention, strict=True
        )
    ]


def _with_targets(
    translator: Translator, run: Watched, columns: list[Column]
) -> tuple[list[Column], float]:
    loss, logits = MaskedSoftmaxCELoss(normalize="tokens"), run.forced.logits
    unmasked = loss.per_token(logits, run.labels, torch.tensor([len(columns)]))
    weights = sequence_mask(torch.ones_like(run.labels), run.valid_len)
    rows = (row[0].tolist() for row in (run.labels, unmasked, weights))
    taught = [
        replace(column, target=Target(translator.codec.target.tokens[label], value, weight))
        for column, label, value, weight in zip(columns, *rows, strict=True)
    ]
    return taught, loss(logits, run.labels, run.valid_len).item()


def _with_changes(columns: list[Column], before: Sequence[int]) -> list[Column]:
    new = new_steps(before, [column.output.token_id for column in columns])
    return [replace(column, changed=step in new) for step, column in enumerate(columns)]
