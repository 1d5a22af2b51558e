"""Tiny, barely trained models, one for each way that the diagram's picture can differ."""

from functools import cache

import torch

from seq2seq import Trainer
from seq2seq.training.settings import resolve_settings
from tests import toy

TEXT, REFERENCE = "one seven two", "un sept deux"
LAYERS = {"embed_size": 6, "num_hiddens": 10, "encoder_layers": 2, "decoder_layers": 2}
VARIANTS = {
    "gru": {"layers": {"encoder_layers": 3, "bidirectional": True, "attention": True}},
    "lstm": {"layers": {"cell": "lstm", "bidirectional": True, "output_layer": "mlp"}},
    "rnn": {"layers": {"cell": "rnn", "attention": True}, "reverse_source": True},
    "additive": {"layers": {"attention": "additive"}, "mask_source": False},
    "deeper": {"layers": {"decoder_layers": 3}},
    "wider": {"layers": {"attention": "additive", "cell": "lstm", "encoder_hiddens": 12}},
}


@cache
@torch.enable_grad()
def variant(name):
    base = resolve_settings(toy.SETTINGS, tokenizer="words", num_steps=7, batch_size=8, steps=30)
    plain = {"bidirectional": False, "attention": False, "tied_embeddings": False}
    changes = VARIANTS[name] | {"layers": LAYERS | plain | VARIANTS[name]["layers"]}
    pairs = [pair for pair in toy.pairs(200) if pair[0].count(" ") >= 2]  # so it writes a few steps
    trainer = Trainer(pairs, base, learning_rate=0.05, **changes)
    list(trainer)
    return trainer.translator()
