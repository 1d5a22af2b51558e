"""Inside one cell: what goes in, its gates, and what comes out."""

from dataclasses import dataclass

import torch
from torch import Tensor

from seq2seq import limits
from seq2seq.model.cells import Cell
from seq2seq.probes.gates import Side
from seq2seq.probes.watching import Watched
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
    """Each vector is cut to its first `SHOWN_UNITS` numbers.

    Every cell has input, old and new. A GRU adds reset, update and candidate. An LSTM adds
    old_cell, input_gate, forget, output, candidate and cell.
    """

    place: CellPlace
    kind: Cell
    bidirectional: bool
    token: str
    input_size: int
    units: int
    vectors: dict[str, list[float]]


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

    def before(values: Tensor, first: Tensor | None) -> Tensor:
        if 0 <= previous < num_steps:
            return values[layer, previous, own]
        return torch.zeros(units) if reading or first is None else first[layer, 0]

    given = gates.hidden[layer - 1, step] if layer else recorder.inputs()[step]
    vectors = {"input": given, "old": before(gates.hidden, run.start.hidden)}
    if "cell" in gates.named:
        vectors["old_cell"] = before(gates.named["cell"], run.start.cell)
    for name, values in (gates.named | {"new": gates.hidden}).items():
        vectors["input_gate" if name == "input" else name] = values[layer, step, own]
    vocabulary, ids = (codec.source, run.source) if reading else (codec.target, run.inputs)
    return OpenCell(
        place=place,
        kind=translator.config.architecture.cell,
        bidirectional=recorder.bidirectional,
        token=vocabulary.tokens[int(ids[0, step])],
        input_size=len(given),
        units=units,
        vectors={name: _shown(vector) for name, vector in vectors.items()},
    )


def _shown(vector: Tensor) -> list[float]:
    return [round(value, 4) for value in vector[:SHOWN_UNITS].tolist()]
