"""Bringing a model under the request budget, whichever view uses it."""

from functools import partial
from typing import get_args
from weakref import WeakKeyDictionary, WeakSet

from torch import Tensor, nn

from seq2seq import budget
from seq2seq.budget import Shape, Side
from seq2seq.text.tokenizers import Tokenizer
from seq2seq.translator import Translator

_GATES = {"rnn": 1, "gru": 4, "lstm": 6}  # with the candidate and the states
_SHAPES: WeakKeyDictionary[Translator, Shape] = WeakKeyDictionary()
_METERED: WeakSet[nn.Module] = WeakSet()


def meter(translator: Translator) -> Translator:
    """Every use of a model starts at an embedding, so a hook there sees each before it runs."""
    if translator.model not in _METERED:
        _METERED.add(translator.model)
        for side in get_args(Side):
            embedding = translator.model.get_submodule(f"{side}.embedding")
            embedding.register_forward_pre_hook(partial(_charge, side))
    return translator


def shape_of(translator: Translator) -> Shape:
    if translator not in _SHAPES:
        layers = translator.config.architecture
        encoder, decoder = translator.model.encoder, translator.model.decoder
        on_source = (decoder.bridge, decoder.attention)  # they run over the encoder's outputs
        _SHAPES[translator] = Shape(
            weights={
                "encoder": sum(map(_multiplied_weights, (encoder, *filter(None, on_source)))),
                "decoder": _multiplied_weights(decoder),
            },
            copied_weights=_copied(encoder.rnn) + _copied(decoder.rnn),
            layers={"encoder": layers.encoder_layers, "decoder": layers.decoder_layers},
            units={"encoder": layers.encoder_units, "decoder": layers.num_hiddens},
            gates=_GATES[layers.cell],
            embed_size=layers.embed_size,
            attention=layers.attention,
            target_vocab_size=layers.target_vocab_size,
            longest_token=longest_token(translator.codec.target),
        )
    return _SHAPES[translator]


def longest_token(tokenizer: Tokenizer) -> int:
    return max(map(len, map(str.encode, tokenizer.tokens)))


def _multiplied_weights(part: nn.Module) -> int:
    layers = (layer for layer in part.modules() if not isinstance(layer, nn.Embedding))
    return sum(weight.numel() for layer in layers for weight in layer.parameters(recurse=False))


def _copied(rnn: nn.Module) -> int:
    """On a CPU, torch's LSTM lays each layer's weights out anew at every call."""
    layers = rnn.all_weights if isinstance(rnn, nn.LSTM) else []
    return max((sum(weight.numel() for weight in layer) for layer in layers), default=0)


def _charge(side: Side, embedding: nn.Module, inputs: tuple[Tensor]) -> None:
    (ids,) = inputs  # (batch, steps), or (steps,) for one sentence
    budget.charge(side, ids.shape[:-1].numel(), ids.shape[-1])
