"""A loaded model's weights, and the quick way to multiply by them on a CPU.

A checkpoint stores fp16, so a packed fp16 copy of a matrix holds exactly its values. FBGEMM reads
that copy and computes in fp32: the same arithmetic, on half the bytes, in the order it needs them.
"""

from typing import Any

import torch
from torch import Tensor, nn

_FBGEMM = torch.ops.quantized  # only its fp16 kernel is used, and no quantized tensor
_HAS_FBGEMM = hasattr(_FBGEMM, "linear_prepack_fp16")
_FEWEST_COLUMNS = 128  # FBGEMM pads to 512, which would make a narrower matrix many times larger

Columns = tuple[int | None, int | None]  # a slice's start and stop
_EVERY_COLUMN = (None, None)


class Weight(nn.Parameter):
    """A parameter that keeps a packed copy of itself, and drops it when it is edited or trained."""

    def __init__(self, data: Tensor, requires_grad: bool = True) -> None:
        self._copies: dict[Columns, tuple[int, Tensor | None, Any]] = {}
        # A fused optimizer does not count its edits, but a gradient comes before each of them.
        self.requires_grad_().register_post_accumulate_grad_hook(Weight._forget)
        self.requires_grad_(requires_grad)

    @property
    def data(self) -> Tensor:
        return self.detach()  # unlike torch's own `data`, this shares the count of edits

    @data.setter
    def data(self, values: Tensor) -> None:
        Tensor.data.__set__(self, values)  # type: ignore[attr-defined]
        self._forget()

    def __repr__(self) -> str:  # type: ignore[override]
        return repr(nn.Parameter(self.detach(), self.requires_grad))

    def __getstate__(self) -> dict[str, Any]:
        return {}  # pickled, it is a plain parameter

    def packed(self, bias: Tensor | None, columns: Columns) -> Any:
        """FBGEMM's form of these columns; None where it is not to be had, or would not be exact."""
        if self.is_inference():  # made under inference mode, it does not count its edits
            return None
        copy = self._copies.get(columns)
        if copy is None or copy[0] != self._version or copy[1] is not bias:
            if self.grad is not None:
                return None
            copy = self._version, bias, _pack(self[:, slice(*columns)], bias)
            self._copies[columns] = copy
        return copy[2]

    def _forget(self) -> None:
        self._copies.clear()


def _pack(matrix: Tensor, bias: Tensor | None) -> Any:
    usable = _HAS_FBGEMM and torch.backends.quantized.engine in ("x86", "fbgemm")
    if not usable or matrix.shape[1] < _FEWEST_COLUMNS:
        return None
    if not torch.equal(matrix, matrix.half().float()):
        return None
    return _FBGEMM.linear_prepack_fp16(matrix.contiguous(), bias)  # `bias` is shared, not copied


def is_inference(inputs: Tensor) -> bool:
    return torch.is_inference_mode_enabled() and inputs.is_cpu and inputs.dtype == torch.float32


def linear(
    inputs: Tensor, weight: Tensor, bias: Tensor | None, columns: Columns = _EVERY_COLUMN
) -> Tensor:
    """`inputs @ weight[:, start:stop].T + bias`."""
    if isinstance(weight, Weight) and inputs.dim() > 1 and is_inference(inputs):
        packed = weight.packed(bias, columns)
        if packed is not None:
            # Else torch searches `packed` for overrides, which takes longer than a small product.
            with torch._C.DisableTorchFunctionSubclass():
                return _FBGEMM.linear_dynamic_fp16(inputs, packed)
    if columns != _EVERY_COLUMN:
        weight = weight[:, slice(*columns)]
    return nn.functional.linear(inputs, weight, bias)
