"""The model's own source, and for each call in it, its line and its tensors' named axes."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor

from seq2seq import budget
from seq2seq.checkpoint.config import Architecture
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.probes.shapes import Call, Stage, methods, record_calls
from seq2seq.views.notebook import Drawn

BOOK = Architecture(
    embed_size=8,
    num_hiddens=16,
    encoder_layers=2,
    decoder_layers=2,
    source_vocab_size=10,
    target_vocab_size=10,
)

# A small twin of the model has a different size for every axis, so there a size gives the name.
_LAYERS, _BATCH, _SOURCE, _TARGET, _VOCAB, _EMBED, _HIDDEN = 4, 3, 5, 7, 11, 13, 34
_MORE_LAYERS, _OTHER_HIDDEN = 6, 38  # of a deeper decoder, and of an encoder with its own width
_AXIS_NAMES = {
    1: "step",
    _LAYERS: "num_layers",
    _MORE_LAYERS: "num_layers",
    _OTHER_HIDDEN: "encoder_hiddens",
    _OTHER_HIDDEN // 2: "encoder_hiddens / 2",
    _BATCH: "batch_size",
    _SOURCE: "source_steps",
    _TARGET: "target_steps",
    _VOCAB: "vocab_size",
    _EMBED: "embed_size",
    _HIDDEN: "num_hiddens",
    2 * _LAYERS: "2 * num_layers",
    _BATCH * _TARGET: "batch_size * target_steps",
    _HIDDEN // 2: "num_hiddens / 2",
    2 * _HIDDEN: "2 * num_hiddens",
    _EMBED + _HIDDEN: "embed_size + num_hiddens",
}


@dataclass(frozen=True)
class Axis:
    name: str
    size: int


@dataclass(frozen=True)
class NamedCall:
    stage: Stage
    name: str
    arguments: str
    line: int
    inputs: list[list[Axis]]
    outputs: list[list[Axis]]


@dataclass(frozen=True)
class Listing:
    name: str
    first_line: int
    lines: list[str]


@dataclass(frozen=True)
class Walkthrough(Drawn):
    listings: dict[Stage, Listing]
    calls: list[NamedCall]


def walk_through(
    model: EncoderDecoder, architecture: Architecture, source: Tensor, decoder_input: Tensor
) -> Walkthrough:
    """One pass of `model` over source tokens and decoder input, each (batch, steps)."""
    small = {"embed_size": _EMBED, "num_hiddens": _HIDDEN}
    deeper = architecture.decoder_layers > architecture.encoder_layers
    small |= {"encoder_layers": _LAYERS, "decoder_layers": _MORE_LAYERS if deeper else _LAYERS}
    same_width = architecture.encoder_units == architecture.num_hiddens
    small["encoder_hiddens"] = _HIDDEN if same_width else _OTHER_HIDDEN
    small |= {"source_vocab_size": _VOCAB, "target_vocab_size": _VOCAB}
    twins = _twin_calls(architecture.model_copy(update=small))
    budget.reserve_copied_weights()
    calls = [
        NamedCall(
            call.stage,
            call.name,
            call.arguments,
            call.line,
            _named(call.inputs, twin.inputs),
            _named(call.outputs, twin.outputs),
        )
        for call, twin in zip(record_calls(model, source, decoder_input), twins, strict=True)
    ]
    return Walkthrough({stage: _listing(own) for stage, own in methods(model).items()}, calls)


@cache
def book_example() -> Walkthrough:
    """The book's check of its shapes: a batch of 4 sentences of 7 tokens, given to both halves."""
    X = torch.zeros((4, 7), dtype=torch.long)
    return walk_through(_blank(BOOK), BOOK, X, X)


@cache
def _twin_calls(small: Architecture) -> list[Call]:
    source, target = (
        torch.zeros((_BATCH, steps), dtype=torch.long) for steps in (_SOURCE, _TARGET)
    )
    return record_calls(_blank(small), source, target)


def _blank(architecture: Architecture) -> EncoderDecoder:
    """With zeros for weights, which leaves the caller's random numbers alone."""
    zeros = {name: torch.zeros(shape) for name, shape in architecture.shapes().items()}
    return architecture.build_from(zeros).eval()


def _named(shapes: list[tuple[int, ...]], twins: list[tuple[int, ...]]) -> list[list[Axis]]:
    """The lists differ in length where a call is given one tensor for each step."""
    return [
        [Axis(name, size) for name, size in zip(_names(twin), shape, strict=True)]
        for shape, twin in zip(shapes, twins, strict=False)
    ]


def _names(twin: tuple[int, ...]) -> list[str]:
    names = [_AXIS_NAMES.get(size, "features") for size in twin]  # a bridge flattens the state
    return [*names[:-1], "score"] if twin[-1] == 1 else names


@cache
def _listing(method: Callable[..., Any]) -> Listing:
    lines, first_line = inspect.getsourcelines(method)
    return Listing(method.__qualname__, first_line, textwrap.dedent("".join(lines)).splitlines())
