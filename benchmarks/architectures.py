"""The model's options, each as a change to the book's layers."""

from typing import Any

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
