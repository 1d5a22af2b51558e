"""Inside one GRU cell: what goes in, both gates, and what comes out."""

from dataclasses import dataclass

import torch
from torch import Tensor

from seq2seq import limits
from seq2seq.probes.gates import Side
from seq2seq.probes.unrolled import Watched
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

SHOWN_UNITS = 40


@dataclass(frozen=True)
class CellPlace:
    side: Side
    layer: int
    step: int
    backward: bool = False  # the second direction of a bidirectional encoder


@dataclass(frozen=True)
class OpenCell(Drawn):
    """Each vector is cut to its first `SHOWN_UNITS` numbers."""

    place: CellPlace
    token: str
    embed_size: int
    input_size: int
    units: int
    input: list[float]
    old: list[float]
    reset: list[float]
    update: list[float]
    candidate: list[float]
    new: list[float]


@torch.inference_mode()
def open_cell(translator: Translator, run: Watched, place: CellPlace) -> OpenCell:
    codec, reading = translator.codec, place.side == "encoder"
    recorder = run.encoder if reading else run.decoder
    gates, units = recorder.gates(), recorder.hidden_size
    num_layers, num_steps, _ = gates.hidden.shape
    layer = limits.check_range("The layer", place.layer, 0, num_layers - 1)
    step = limits.check_range("The step", place.step, 0, num_steps - 1)
    limits.check_range("The direction", int(place.backward), 0, int(recorder.bidirectional))

    own = slice(units, None) if place.backward else slice(units)
    previous = step + 1 if place.backward else step - 1
    if 0 <= previous < num_steps:
        old = gates.hidden[layer, previous, own]
    else:  # the encoder starts from zeros, and the decoder from the encoder's top layers
        old = torch.zeros(units) if reading else run.state[layer - num_layers]
    given = gates.hidden[layer - 1, step] if layer else recorder.inputs()[step]
    vocabulary, ids = (codec.source, run.source) if reading else (codec.target, run.inputs)
    return OpenCell(
        place=place,
        token=vocabulary.tokens[int(ids[0, step])],
        embed_size=translator.config.architecture.embed_size,
        input_size=len(given),
        units=units,
        input=_shown(given),
        old=_shown(old),
        reset=_shown(gates.reset[layer, step, own]),
        update=_shown(gates.update[layer, step, own]),
        candidate=_shown(gates.candidate[layer, step, own]),
        new=_shown(gates.hidden[layer, step, own]),
    )


def _shown(vector: Tensor) -> list[float]:
    return [round(value, 4) for value in vector[:SHOWN_UNITS].tolist()]
