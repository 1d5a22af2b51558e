"""A GRU's hidden states and gates, which `nn.GRU` computes but does not give out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.model.layers import gru_step
from seq2seq.model.weights import linear
from seq2seq.text.padding import shift_right
from seq2seq.translator import Translator

Side = Literal["encoder", "decoder"]


@dataclass(frozen=True)
class Gates:
    """Each is (layers, steps, hidden). Of a bidirectional layer, the forward units come first."""

    hidden: Tensor
    reset: Tensor
    update: Tensor  # the share of the old state that is kept


@dataclass(frozen=True)
class GateView:
    tokens: list[str]  # what each step reads
    gates: Gates


@dataclass(frozen=True)
class StatePath:
    points: list[list[float]]  # (steps, 2)
    explained: float  # the share of the states' variance that the two axes hold


@torch.inference_mode()
def gate_activity(translator: Translator, trace: Trace | TokenIds, side: Side) -> GateView:
    model, codec = translator.model, translator.codec
    if side == "encoder":
        ids = codec.source_batch([trace.source_ids])[0][0]
        gates = run_gates(model.encoder.rnn, model.encoder.embedding(ids))
        return GateView([codec.source.tokens[index] for index in ids.tolist()], gates)

    ids = shift_right(torch.tensor([trace.target_ids]), codec.target.bos_id)[0]
    state = translator.encode([trace.source_ids])
    hidden, context = state.hidden[:, 0], state.context[0]
    parts = []
    for embedded in model.decoder.embedding(ids).split(1 if state.drifting else len(ids)):
        inputs = torch.cat((embedded, context.expand(len(embedded), -1)), dim=1)
        parts.append(run_gates(model.decoder.rnn, inputs, hidden))
        hidden = parts[-1].hidden[:, -1]
        context = hidden[-1]  # read again only if it drifts
    joined = (torch.cat([vars(part)[name] for part in parts], dim=1) for name in vars(parts[0]))
    return GateView([codec.target.tokens[index] for index in ids.tolist()], Gates(*joined))


@torch.inference_mode()
def run_gates(rnn: nn.GRU, inputs: Tensor, initial: Tensor | None = None) -> Gates:
    """`nn.GRU` on one sequence (steps, features), from its weights. `initial` is as its own."""
    suffixes = ("", "_reverse") if rnn.bidirectional else ("",)
    if initial is None:
        initial = inputs.new_zeros(rnn.num_layers * len(suffixes), rnn.hidden_size)
    layers = []
    for layer, weights in enumerate(zip(*[iter(rnn.all_weights)] * len(suffixes), strict=True)):
        directions = []
        for backward, direction_weights in enumerate(weights):
            start = initial[layer * len(suffixes) + backward]
            found = _run_direction(inputs.flip(0) if backward else inputs, start, direction_weights)
            directions.append(found.flip(1) if backward else found)
        layers.append(torch.cat(directions, dim=2))  # (3, steps, hidden)
        inputs = layers[-1][0]
    return Gates(*torch.stack(layers, dim=1))


def _run_direction(inputs: Tensor, hidden: Tensor, weights: Sequence[Tensor]) -> Tensor:
    """Hidden states, reset gates and update gates: (3, steps, units)."""
    weight_input, weight_hidden, bias_input, bias_hidden = weights
    steps = []
    for from_input in linear(inputs, weight_input, bias_input):
        steps.append(
            torch.cat(gru_step(from_input[None], hidden[None], weight_hidden, bias_hidden))
        )
        hidden = steps[-1][0]
    return torch.stack(steps, dim=1)


def state_path(states: Tensor) -> StatePath:
    """States (steps, hidden) on their first two principal components."""
    left, spread, _ = torch.linalg.svd(states - states.mean(dim=0), full_matrices=False)
    points = (left * spread)[:, :2]
    points = nn.functional.pad(points, (0, 2 - points.shape[1]))
    points = points * torch.where(points[0] > 0, -1, 1)  # an axis's sign is free: start low left
    variance = spread.square()
    explained = variance[:2].sum() / variance.sum() if variance.sum() > 0 else 1
    return StatePath(points.tolist(), float(explained))
