"""The quick way to multiply by a model's matrices on a CPU.

A checkpoint stores fp16, so a packed fp16 copy of a matrix holds exactly its values. FBGEMM reads
that copy and computes in fp32: the same arithmetic, on half the bytes, in the order it needs them.

A copy must not outlive an edit, and torch's count of edits misses those made through `.data` or by
a fused optimizer. Its copy-on-write flag misses none, as any request to write clears it.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import torch
from torch import Tensor, UntypedStorage, nn

Product = Callable[[Tensor], Tensor]
Columns = tuple[int, int | None]  # the start and the stop

_FBGEMM = torch.ops.quantized  # only its fp16 kernel is used, and no quantized tensor
_CAN_PACK = hasattr(_FBGEMM, "linear_prepack_fp16") and hasattr(torch._C, "_is_cow_tensor")
_FEWEST_COLUMNS = 128  # FBGEMM pads to 512, which would make a narrower matrix many times larger


@dataclass(frozen=True)
class _Copy:
    bias: Tensor | None  # shared with FBGEMM, so it needs no watching
    packed: Any  # None if fp16 would round the matrix


# Kept beside the model and not in it, so that it can be copied and pickled as any other.
_COPIES: WeakKeyDictionary[UntypedStorage, dict[tuple[torch.Size, Columns], _Copy]] = (
    WeakKeyDictionary()
)
_KEPT_UNPACKED: WeakSet[UntypedStorage] = WeakSet()
_LOCK = threading.Lock()


def product(weight: Tensor, bias: Tensor | None, columns: Columns = (0, None)) -> Product:
    """`inputs @ weight.T + bias`, for these columns of the weight as it is now."""
    packed = _packed(weight, bias, columns)
    if packed is None:
        return partial(nn.functional.linear, weight=weight[:, slice(*columns)], bias=bias)
    return partial(_multiply, packed)


def keep_unpacked(model: nn.Module) -> None:
    """Trades speed for memory: the packed copies would add half to this model's size."""
    _KEPT_UNPACKED.update(weight.untyped_storage() for weight in model.parameters())


def _multiply(packed: Any, inputs: Tensor) -> Tensor:
    # Else torch searches `packed` for overrides, twice, which takes longer than a small product.
    with torch._C.DisableTorchFunctionSubclass():
        return _FBGEMM.linear_dynamic_fp16._op(inputs, packed)


def _packed(weight: Tensor, bias: Tensor | None, columns: Columns = (0, None)) -> Any:
    if not _CAN_PACK or type(weight) is not nn.Parameter or not _is_dense_cpu_fp32(weight):
        return None
    storage, key = weight.untyped_storage(), (weight.shape, columns)
    with _LOCK:
        if not _is_unedited(weight):
            _COPIES.pop(storage, None)
        copy = _COPIES.get(storage, {}).get(key)
        if copy and copy.bias is bias:
            return copy.packed
        if not _is_worth_packing(weight, columns) or not _can_watch(weight, storage):
            return None
        torch._lazy_clone(weight)  # sets the flag; with the clone gone, a write copies nothing
        part = weight[:, slice(*columns)]
        rounded = part.half().float()
        packed = _FBGEMM.linear_prepack_fp16(rounded, bias) if torch.equal(part, rounded) else None
        _COPIES.setdefault(storage, {})[key] = _Copy(bias, packed)
        return packed


def _is_unedited(weight: Tensor) -> bool:
    return bool(vars(torch._C)["_is_cow_tensor"](weight))


def _is_dense_cpu_fp32(weight: Tensor) -> bool:
    dense = weight.layout == torch.strided and weight.is_contiguous()
    return dense and weight.is_cpu and weight.dtype == torch.float32


def _is_worth_packing(weight: Tensor, columns: Columns) -> bool:
    return (
        len(range(weight.shape[1])[slice(*columns)]) >= _FEWEST_COLUMNS
        and weight.untyped_storage() not in _KEPT_UNPACKED
        and torch.backends.quantized.engine in ("x86", "fbgemm")
    )


def _can_watch(weight: Tensor, storage: UntypedStorage) -> bool:
    """NumPy, a mapped file or another process could write to a storage without asking torch."""
    return storage.resizable() and not storage.is_shared() and storage.nbytes() == weight.nbytes
