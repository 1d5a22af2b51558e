"""`nn.GRU`'s arithmetic."""

from typing import NamedTuple

import torch
from torch import Tensor

from seq2seq.fast.layers import QuickLayers
from seq2seq.fast.packing import Product


class Step(NamedTuple):
    """Each is (batch, units)."""

    hidden: Tensor
    reset: Tensor
    update: Tensor
    candidate: Tensor


def gru_step(from_input: Tensor, from_hidden: Tensor, hidden: Tensor) -> Step:
    """`from_input` and `from_hidden` are X W + b and H W + b, for R, Z and the candidate."""
    units = hidden.shape[1]
    input_gates, input_new = from_input.split_with_sizes((2 * units, units), 1)
    gates, hidden_new = from_hidden.split_with_sizes((2 * units, units), 1)
    reset, update = gates.add_(input_gates).sigmoid_().split_with_sizes((units, units), 1)
    candidate = torch.addcmul(input_new, reset, hidden_new).tanh_()
    return Step(torch.lerp(candidate, hidden, update), reset, update, candidate)


class QuickGRU(QuickLayers):
    def _advance(self, of_hidden: Product, from_input: Tensor, old: Tensor) -> Tensor:
        return gru_step(from_input, of_hidden(old), old).hidden
