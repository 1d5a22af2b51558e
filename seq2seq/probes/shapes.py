"""The tensor shapes of one forward pass, recorded from the calls that it really makes."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from seq2seq.decoding.trace import TokenIds, Trace
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.text.padding import shift_right
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

Stage = Literal["encoder", "state", "decoder", "loss"]
_LAYERS: dict[str, type[nn.Module]] = {
    "embedding": nn.Embedding,
    "gru": nn.GRU,
    "lstm": nn.LSTM,
    "rnn_tanh": nn.RNN,
    "linear": nn.Linear,
    "layer_norm": nn.LayerNorm,
}
_OPERATIONS: dict[Stage, tuple[str, ...]] = {
    "encoder": ("permute", "cat"),
    "state": ("__getitem__", "permute"),
    "decoder": ("permute", "repeat", "cat", "bmm", "softmax"),
    "loss": ("cross_entropy", "mul"),
}


@dataclass(frozen=True)
class Call:
    stage: Stage
    name: str  # a layer such as "rnn", or an operation such as "permute"
    arguments: str  # an operation's dimensions or counts
    inputs: list[tuple[int, ...]]
    outputs: list[tuple[int, ...]]
    line: int  # in the file of the stage's method


class Shapes(Drawn, list[Call]):
    """The calls of one pass, in order."""


def tensor_shapes(translator: Translator, trace: Trace | TokenIds) -> Shapes:
    """The layers and reshaping operations of teacher forcing on the trace's own tokens."""
    source, _ = translator.reader.batch([trace.source_ids])
    decoder_input = shift_right(torch.tensor([trace.target_ids]), translator.codec.target.bos_id)
    calls = record_calls(translator.model, source, decoder_input)
    return Shapes(
        call for call in calls if call.stage != "loss" and call.name not in ("index", "slice")
    )


def methods(model: EncoderDecoder) -> dict[Stage, Callable[..., Any]]:
    """The method that does each stage."""
    return {
        "encoder": type(model.encoder).forward,
        "state": type(model.decoder).init_state,
        "decoder": type(model.decoder).forward,
        "loss": MaskedSoftmaxCELoss.per_token,
    }


@torch.no_grad()
def record_calls(model: EncoderDecoder, source: Tensor, decoder_input: Tensor) -> list[Call]:
    """Every stage, on tokens (batch, steps) with no padding to skip."""
    calls: list[Call] = []

    def run(stage: Stage, module: nn.Module, *arguments: Any) -> Any:
        method = methods(model)[stage]
        with _Recorder(stage, module, method, calls):
            return method(module, *arguments)

    state = run("state", model.decoder, run("encoder", model.encoder, source))
    logits, _ = run("decoder", model.decoder, decoder_input, state)
    valid_len = torch.full((len(logits),), logits.shape[1])
    run("loss", MaskedSoftmaxCELoss(), logits, decoder_input, valid_len)  # any labels would do
    return calls


class _Recorder(TorchFunctionMode):
    """Unlike a module hook, a mode sees only its own thread, so the model can stay shared."""

    def __init__(
        self, stage: Stage, module: nn.Module, method: Callable[..., Any], calls: list[Call]
    ) -> None:
        super().__init__()
        self.stage, self.module, self.code, self.calls = stage, module, method.__code__, calls
        self.lines: list[int] = []  # of this stage's calls

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        result = func(*args, **kwargs)
        name = func.__name__
        if name not in _LAYERS and name not in _OPERATIONS[self.stage]:
            return result
        line = next(line for frame, line in traceback.walk_stack(None) if frame.f_code is self.code)
        self.lines.append(line)
        if [run for run, _ in groupby(self.lines)].count(line) > 1:
            return result  # a loop is recorded once
        tensors = _tensors([*args, *kwargs.values()])
        arguments = ""
        if name in _LAYERS:
            name = next(
                path
                for path, layer in self.module.named_modules()
                if isinstance(layer, _LAYERS[name])
                and any(tensor is next(layer.parameters()) for tensor in tensors)
            )
        elif name == "__getitem__":
            key = args[1]
            name, arguments = (
                ("slice", f"{key.start}:") if type(key) is slice else ("index", f"{key}")
            )
        elif self.stage != "loss":
            numbers = [str(value) for value in args if isinstance(value, int)]
            arguments = ", ".join([*numbers, *(f"{key}={kwargs[key]}" for key in kwargs)])
        inputs = [tuple(t.shape) for t in tensors if not isinstance(t, nn.Parameter)]
        outputs = [tuple(tensor.shape) for tensor in _tensors([result])]
        self.calls.append(Call(self.stage, name, arguments, inputs, outputs, line))
        return result


def _tensors(values: list[Any]) -> list[Tensor]:
    nested = (value if isinstance(value, list | tuple) else [value] for value in values)
    return [item for group in nested for item in group if isinstance(item, Tensor)]
