"""A GRU's hidden states and gates, which `nn.GRU` computes but does not give out."""

from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import Tensor, nn

from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.errors import InputError
from seq2seq.fast.gru import QuickGRU, Step, has_book_settings
from seq2seq.fast.route import accelerate, with_layers
from seq2seq.text.padding import shift_right
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

Side = Literal["encoder", "decoder"]


@dataclass(frozen=True)
class Gates:
    """Each is (layers, steps, hidden). Of a bidirectional layer, the forward units come first."""

    hidden: Tensor
    reset: Tensor
    update: Tensor  # the share of the old state that is kept
    candidate: Tensor


@dataclass(frozen=True)
class GateView(Drawn):
    tokens: list[str]  # what each step reads
    inputs: Tensor  # (steps, features): what the first layer gets for each of them
    gates: Gates

    def units(self, layer: int = -1, quantity: str = "hidden") -> "Units":
        """One layer's states, or one of its gates."""
        values = getattr(self.gates, quantity)[layer]  # (steps, hidden)
        return Units(
            tokens=self.tokens,
            thousandths=(values * 1000).round().int().tolist(),
            means=values.abs().mean(dim=1).tolist(),
            path=state_path(self.gates.hidden[layer]),
        )

    def drawn(self) -> "Units":
        return self.units()


@dataclass(frozen=True)
class StatePath(Drawn):
    points: list[list[float]]  # (steps, 2)
    explained: float  # the share of the states' variance that the two axes hold


@dataclass(frozen=True)
class Units(Drawn):
    tokens: list[str]
    thousandths: list[list[int]]  # (steps, hidden)
    means: list[float]  # of each step's absolute values
    path: StatePath


class GateRecorder(QuickGRU):
    """Stands in for a GRU and keeps every step of one sequence.

    A GRU that reads in one direction may be given that sequence over several calls.
    """

    def __init__(self, rnn: nn.Module) -> None:
        if not (isinstance(rnn, nn.GRU) and has_book_settings(rnn)):
            raise InputError("Gates are shown only for a time-major nn.GRU in evaluation mode.")
        super().__init__(rnn)
        self._inputs: list[Tensor] = []
        self._steps: list[Tensor] = []
        self._calls: list[Tensor] = []

    def __call__(self, inputs: Any, initial: Tensor | None = None) -> tuple[Any, Tensor]:
        self._steps = []
        result = super().__call__(inputs, initial)
        self._inputs.append(inputs[:, 0])
        # (layers, directions, steps, 4, units); the second direction ran from the last step.
        found = torch.stack(self._steps).unflatten(0, (self.num_layers, -1, len(inputs)))
        forward, *backward = found.unbind(1)
        self._calls.append(torch.cat([forward, *(part.flip(1) for part in backward)], dim=3))
        return result

    def step(self, from_input: Tensor, from_hidden: Tensor, hidden: Tensor) -> Step:
        step = super().step(from_input, from_hidden, hidden)
        self._steps.append(torch.cat(step))
        return step

    def inputs(self) -> Tensor:
        return torch.cat(self._inputs)

    def gates(self) -> Gates:
        return Gates(*torch.cat(self._calls, dim=1).unbind(2))


@torch.inference_mode()
def gate_activity(translator: Translator, trace: Trace | TokenIds, side: Side) -> GateView:
    """What the GRU of one side holds while the model reads the source and writes the target."""
    codec, recorder = translator.codec, GateRecorder(getattr(translator.model, side).rnn)
    half = with_layers(getattr(accelerate(translator.model), side), rnn=recorder)
    if side == "encoder":
        ids, _ = translator.reader.batch([trace.source_ids])
        half(ids)
    else:
        labels = torch.tensor([trace.target_ids])
        teacher_force(half, translator.encode([trace.source_ids]), labels, codec.target.bos_id)
        ids = shift_right(labels, codec.target.bos_id)
    tokens = (codec.source if side == "encoder" else codec.target).tokens
    read = [tokens[index] for index in ids[0].tolist()]
    return GateView(read, recorder.inputs(), recorder.gates())


@torch.inference_mode()
def run_gates(rnn: nn.GRU, inputs: Tensor, initial: Tensor | None = None) -> Gates:
    """`nn.GRU` on one sequence (steps, features), from its weights. `initial` is as its own."""
    recorder = GateRecorder(rnn)
    recorder(inputs[:, None], None if initial is None else initial[:, None])
    return recorder.gates()


def state_path(states: Tensor) -> StatePath:
    """States (steps, hidden) on their first two principal components."""
    left, spread, _ = torch.linalg.svd(states - states.mean(dim=0), full_matrices=False)
    points = (left * spread)[:, :2]
    points = nn.functional.pad(points, (0, 2 - points.shape[1]))
    points = points * torch.where(points[0] > 0, -1, 1)  # an axis's sign is free: start low left
    variance = spread.square()
    explained = variance[:2].sum() / variance.sum() if variance.sum() > 0 else 1
    return StatePath(points.tolist(), float(explained))
