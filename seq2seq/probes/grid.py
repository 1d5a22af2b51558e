"""`sequence_mask`, one step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from seq2seq import limits
from seq2seq.errors import InputError
from seq2seq.model.masking import sequence_mask, valid_mask
from seq2seq.views.notebook import Drawn


@dataclass(frozen=True)
class MaskSteps(Drawn):
    positions: list[int]  # arange(steps)
    valid_len: list[int]
    mask: list[list[bool]]  # (rows, steps)
    result: list[Any]  # the shape of the input
    fill: float

    def drawn(self) -> dict[str, Any]:
        """With the values as text, since JSON has no -inf."""
        return vars(self) | {"result": _as_text(self.result), "fill": _as_text(self.fill)}


def _as_text(value: Any) -> Any:
    return list(map(_as_text, value)) if isinstance(value, list) else f"{value:.12g}"


def explain_sequence_mask(
    values: Sequence[Any], valid_len: Sequence[int], fill: float = 0
) -> MaskSteps:
    """`values` is a nested list, (rows, steps) or (rows, steps, depth)."""
    try:
        X = torch.tensor(values, dtype=torch.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("The grid must hold numbers, in rows of one length.") from error
    if X.dim() not in (2, 3):
        raise InputError("The grid must have two or three dimensions.")
    bounds = (limits.MAX_GRID_SIDE, limits.MAX_GRID_SIDE, limits.MAX_GRID_DEPTH)
    for name, size, bound in zip(("rows", "steps", "features"), X.shape, bounds, strict=False):
        limits.check_range(f"The number of {name}", size, 1, bound)
    lengths = torch.tensor(valid_len)
    return MaskSteps(
        positions=torch.arange(X.shape[1]).tolist(),
        valid_len=list(valid_len),
        mask=valid_mask(lengths, X.shape[0], X.shape[1]).tolist(),
        result=sequence_mask(X, lengths, fill).tolist(),
        fill=fill,
    )
