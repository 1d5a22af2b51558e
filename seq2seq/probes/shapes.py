"""The tensor shapes of one forward pass, recorded from the calls that it really makes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.text.padding import shift_right
from seq2seq.translator import Translator

Stage = Literal["encoder", "state", "decoder"]
_LAYERS: dict[str, type[nn.Module]] = {
    "embedding": nn.Embedding,
    "gru": nn.GRU,
    "linear": nn.Linear,
    "layer_norm": nn.LayerNorm,
}
_OPERATIONS = ("permute", "repeat", "cat", "bmm", "softmax")


@dataclass(frozen=True)
class Call:
    stage: Stage
    name: str  # a layer such as "rnn", or an operation such as "permute"
    arguments: str  # an operation's dimensions or counts
    inputs: list[tuple[int, ...]]
    outputs: list[tuple[int, ...]]


@torch.no_grad()
def tensor_shapes(translator: Translator, trace: Trace | TokenIds) -> list[Call]:
    """Teacher forcing on the trace's own tokens."""
    model, codec = translator.model, translator.codec
    source, valid_len = translator.reader.batch([trace.source_ids])
    decoder_input = shift_right(torch.tensor([trace.target_ids]), codec.target.bos_id)
    calls: list[Call] = []
    with _Recorder("encoder", model.encoder, calls):
        encoded = model.encoder(source, valid_len)
    with _Recorder("state", model.decoder, calls):
        state = model.decoder.init_state(encoded, valid_len)
    with _Recorder("decoder", model.decoder, calls):
        model.decoder(decoder_input, state)
    return calls


class _Recorder(TorchFunctionMode):
    """Unlike a module hook, a mode sees only its own thread, so the model can stay shared."""

    def __init__(self, stage: Stage, module: nn.Module, calls: list[Call]) -> None:
        super().__init__()
        self.stage, self.module, self.calls = stage, module, calls

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        result = func(*args, **kwargs)
        name = func.__name__
        if name not in _LAYERS and name not in _OPERATIONS:
            return result
        tensors = _tensors([*args, *kwargs.values()])
        arguments = ""
        if name in _LAYERS:
            name = next(
                path
                for path, layer in self.module.named_modules()
                if isinstance(layer, _LAYERS[name])
                and any(tensor is next(layer.parameters()) for tensor in tensors)
            )
        else:
            numbers = [str(value) for value in args if isinstance(value, int)]
            arguments = ", ".join([*numbers, *(f"{key}={kwargs[key]}" for key in kwargs)])
        inputs = [tuple(t.shape) for t in tensors if not isinstance(t, nn.Parameter)]
        outputs = [tuple(tensor.shape) for tensor in _tensors([result])]
        self.calls.append(Call(self.stage, name, arguments, inputs, outputs))
        return result


def _tensors(values: list[Any]) -> list[Tensor]:
    nested = (value if isinstance(value, list | tuple) else [value] for value in values)
    return [item for group in nested for item in group if isinstance(item, Tensor)]
