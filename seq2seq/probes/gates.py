"""The hidden states and gates of one side of the model, as it works on a sentence."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.fast.route import accelerate, with_layers
from seq2seq.probes.recorder import GateRecorder, Gates
from seq2seq.text.padding import shift_right
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

Side = Literal["encoder", "decoder"]


@dataclass(frozen=True)
class GateView(Drawn):
    tokens: list[str]  # what each step reads
    inputs: Tensor  # (steps, features): what the first layer gets for each of them
    gates: Gates

    def units(self, layer: int = -1, quantity: str = "hidden") -> "Units":
        """One layer's states, or one of its gates."""
        values = self.gates.get(quantity)[layer]  # (steps, hidden)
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


@torch.inference_mode()
def gate_activity(translator: Translator, trace: Trace | TokenIds, side: Side) -> GateView:
    """What one side holds while the model reads the source and writes the target."""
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


def state_path(states: Tensor) -> StatePath:
    """States (steps, hidden) on their first two principal components."""
    left, spread, _ = torch.linalg.svd(states - states.mean(dim=0), full_matrices=False)
    points = (left * spread)[:, :2]
    points = nn.functional.pad(points, (0, 2 - points.shape[1]))
    points = points * torch.where(points[0] > 0, -1, 1)  # an axis's sign is free: start low left
    variance = spread.square()
    explained = variance[:2].sum() / variance.sum() if variance.sum() > 0 else 1
    return StatePath(points.tolist(), float(explained))
