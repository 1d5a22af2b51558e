"""The quick route: the model's own `forward`, run on quicker stand-ins for its layers."""

import copy
from typing import Any

import torch
from torch import nn
from torch.nn.modules import module as every_module

from seq2seq.fast.gru import QuickGRU
from seq2seq.fast.layers import has_book_settings
from seq2seq.fast.lstm import QuickLSTM
from seq2seq.fast.packing import product
from seq2seq.fast.rnn import QuickRNN
from seq2seq.model.attention import AdditiveAttention, Attention
from seq2seq.model.attention_decoder import Seq2SeqAttentionDecoder
from seq2seq.model.bridge import Bridge
from seq2seq.model.decoder import Seq2SeqDecoder
from seq2seq.model.encoder import Seq2SeqEncoder
from seq2seq.model.encoder_decoder import EncoderDecoder

# Their `forward` is known to ask no more of a layer than its stand-in gives.
_CONTAINERS = (
    EncoderDecoder,
    Seq2SeqEncoder,
    Seq2SeqDecoder,
    Seq2SeqAttentionDecoder,
    Attention,
    AdditiveAttention,
    Bridge,
)
_QUICK_CELLS = {"GRU": QuickGRU, "LSTM": QuickLSTM, "RNN_TANH": QuickRNN}


def accelerate(model: EncoderDecoder) -> EncoderDecoder:
    """A twin of `model` as it is now, for one piece of work under `torch.inference_mode()`.

    The model is left as it was. A layer that has been hooked, pruned, reconfigured or swapped for
    another kind gets no stand-in, so the twin calls that layer itself.
    """
    all_hooked = every_module._global_forward_hooks or every_module._global_forward_pre_hooks
    if all_hooked or not torch.is_inference_mode_enabled() or torch.is_autocast_enabled("cpu"):
        return model
    return _stand_in(model)


def with_layers[Module: nn.Module](module: Module, **layers: Any) -> Module:
    """A shallow copy of `module` whose `forward` calls these in place of its own layers."""
    twin = copy.copy(module)
    vars(twin).update(layers)
    return twin


def _stand_in(module: nn.Module, owner: nn.Module | None = None) -> Any:
    if _is_intercepted(module):
        return module
    if type(module) in _CONTAINERS:
        layers = {name: _stand_in(layer, module) for name, layer in module.named_children()}
        return with_layers(module, **layers)
    if type(module) is nn.Linear:
        return product(module.weight, module.bias)
    if isinstance(module, nn.RNNBase) and type(module) in (nn.GRU, nn.LSTM, nn.RNN):
        return _quick_rnn(module, reads_context=type(owner) is Seq2SeqDecoder)
    return module


def _quick_rnn(rnn: nn.RNNBase, reads_context: bool) -> Any:
    if not (rnn.mode in _QUICK_CELLS and has_book_settings(rnn) and rnn.weight_hh_l0.is_cpu):
        return rnn
    return _QUICK_CELLS[rnn.mode](rnn, rnn.hidden_size if reads_context else 0)


def _is_intercepted(module: nn.Module) -> bool:
    """By a hook, which is also how pruning works, or by a method set on this one object."""
    hooked = module._forward_hooks or module._forward_pre_hooks
    return bool(hooked) or any(map(callable, vars(module).values()))
