"""torch's fused AdamW, called directly.

Making any `torch.optim.Optimizer` imports torch's compiler, which takes over a second and 170 MB:
more than a whole run on the Train tab needs.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim.adamw import adamw

_BETAS = (0.9, 0.98)
_EPSILON = 1e-8


class AdamW:
    """As much of an `Optimizer` as the learner and a `GradScaler` use."""

    def __init__(self, weights: Sequence[Tensor], rate: float, weight_decay: float) -> None:
        self.defaults = {"lr": rate}
        self.param_groups: list[dict[str, Any]] = [{"params": weights, "lr": rate}]
        self._weight_decay = weight_decay
        self._state = {
            "exp_avgs": [torch.zeros_like(weight) for weight in weights],
            "exp_avg_sqs": [torch.zeros_like(weight) for weight in weights],
            "state_steps": [weight.new_zeros(()) for weight in weights],
        }

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        adamw(
            list(group["params"]),
            [weight.grad for weight in group["params"]],
            self._state["exp_avgs"],
            self._state["exp_avg_sqs"],
            [],
            self._state["state_steps"],
            fused=True,
            amsgrad=False,
            beta1=_BETAS[0],
            beta2=_BETAS[1],
            lr=group["lr"],
            weight_decay=self._weight_decay,
            eps=_EPSILON,
            maximize=False,
        )

    def state_dict(self) -> dict[str, list[Tensor]]:
        return self._state

    def load_state_dict(self, state: dict[str, list[Tensor]]) -> None:
        for name, tensors in self._state.items():
            for own, saved in zip(tensors, state[name], strict=True):
                own.copy_(saved)
