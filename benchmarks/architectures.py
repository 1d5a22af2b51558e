"""The model's options, each as a change to the book's layers."""

from typing import Any

from seq2seq import Translator
from seq2seq.checkpoint.config import Architecture, Layers
from seq2seq.checkpoint.folder import Checkpoint

SMALL = {"embed_size": 32, "num_hiddens": 64, "encoder_layers": 1, "decoder_layers": 1}
OPTIONS: dict[str, dict[str, Any]] = {
    "GRU": {},
    "LSTM": {"cell": "lstm"},
    "plain RNN": {"cell": "rnn"},
    "dot-product attention": {"attention": True},
    "additive attention": {"attention": "additive"},
    "a bridge to a deeper decoder": {"decoder_layers": 2},
    "an MLP output layer": {"output_layer": "mlp"},
}


def untrained(layers: Layers) -> Checkpoint:
    """With en-fr's tokens, and weights that fp16 holds, as a checkpoint's are."""
    french = Translator.from_pretrained("en-fr").checkpoint
    size = len(french.codec.target.tokens)
    shape = Architecture(**dict(layers), source_vocab_size=size, target_vocab_size=size)
    config = french.config.model_copy(update={"architecture": shape})
    return Checkpoint(config, shape.build().half().float().eval(), french.codec)
