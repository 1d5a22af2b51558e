"""Bringing a model under the request budget, whichever view uses it."""

from functools import partial
from weakref import WeakKeyDictionary, WeakSet

from torch import Tensor, nn

from seq2seq import budget
from seq2seq.budget import Shape, Side
from seq2seq.text.tokenizers import Tokenizer
from seq2seq.translator import Translator

_SHAPES: WeakKeyDictionary[Translator, Shape] = WeakKeyDictionary()
_METERED: WeakSet[nn.Module] = WeakSet()


def meter(translator: Translator) -> Translator:
    """Every use of a model starts at an embedding, so a hook there sees each before it runs."""
    if translator.model not in _METERED:
        _METERED.add(translator.model)
        for side, half in _halves(translator).items():
            half.get_submodule("embedding").register_forward_pre_hook(partial(_charge, side))
    return translator


def shape_of(translator: Translator) -> Shape:
    if translator not in _SHAPES:
        layers = translator.config.architecture
        _SHAPES[translator] = Shape(
            weights={side: _multiplied_weights(half) for side, half in _halves(translator).items()},
            layers={"encoder": layers.encoder_layers, "decoder": layers.decoder_layers},
            embed_size=layers.embed_size,
            num_hiddens=layers.num_hiddens,
            attention=layers.attention,
            target_vocab_size=layers.target_vocab_size,
            longest_token=longest_token(translator.codec.target),
        )
    return _SHAPES[translator]


def longest_token(tokenizer: Tokenizer) -> int:
    return max(map(len, map(str.encode, tokenizer.tokens)))


def _halves(translator: Translator) -> dict[Side, nn.Module]:
    return {"encoder": translator.model.encoder, "decoder": translator.model.decoder}


def _multiplied_weights(half: nn.Module) -> int:
    layers = (layer for layer in half.modules() if not isinstance(layer, nn.Embedding))
    return sum(weight.numel() for layer in layers for weight in layer.parameters(recurse=False))


def _charge(side: Side, embedding: nn.Module, inputs: tuple[Tensor]) -> None:
    (ids,) = inputs  # (batch, steps), or (steps,) for one sentence
    budget.charge(side, ids.shape[:-1].numel(), ids.shape[-1])
