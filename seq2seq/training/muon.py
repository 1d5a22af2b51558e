"""Muon: momentum whose matrix of updates is made nearly orthogonal.

`torch.optim.Muon` always multiplies in bfloat16, which a CPU without instructions for it does
some thirty times slower than fp32. This one takes the precision as an argument.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_ROUNDS = 5
_QUINTIC = (3.4445, -4.775, 2.0315)  # Keller Jordan's: it drives every singular value towards 1
_ADAMW_UPDATE_SIZE = 0.2  # root mean square, so that the two take rates of one scale


class Muon(torch.optim.Optimizer):
    def __init__(
        self, matrices: Iterable[Tensor], rate: float, weight_decay: float, dtype: torch.dtype
    ) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": weight_decay})
        self.dtype = dtype

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                state = self.state[weight]
                if not state:
                    state["average"] = torch.zeros_like(weight)
                average = state["average"].lerp_(weight.grad, 1 - _MOMENTUM)
                update = _orthogonalize(weight.grad.lerp(average, _MOMENTUM).to(self.dtype))
                size = _ADAMW_UPDATE_SIZE * max(weight.shape) ** 0.5
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(update, alpha=group["lr"] * size)


def _orthogonalize(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalize(matrix.T).T  # keeps the Gram matrix small
    linear, cubic, quintic = _QUINTIC
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear
        )
    return matrix
