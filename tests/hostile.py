"""Valid checkpoints whose shapes are chosen to cost a server the most."""

import json

import torch

from seq2seq.checkpoint.config import Architecture, Config
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.text.codec import TextCodec
from seq2seq.text.tokenizers import SPECIAL_TOKENS


def endless(words=8, word_bytes=1, layers=1, book_steps=None, **shape):
    """A model that never says <eos>, so that every search runs to its length limit."""
    source = [*SPECIAL_TOKENS, "go", "."]
    target = [*SPECIAL_TOKENS, *(str(number).ljust(word_bytes, "x") for number in range(words - 4))]
    architecture = Architecture(
        source_vocab_size=len(source),
        target_vocab_size=len(target),
        encoder_layers=layers,
        decoder_layers=layers,
        **{"embed_size": 2, "num_hiddens": 2} | shape,
    )
    config = Config(
        architecture=architecture,
        text={"tokenizer": "words", "max_source_tokens": 256},
        book=book_steps and {"num_steps": book_steps},
    )
    model = architecture.build().eval()
    with torch.no_grad():
        model.decoder.dense.bias[: len(SPECIAL_TOKENS)] = -100
    tokenizer = json.dumps({"source": source, "target": target}).encode()
    return Checkpoint(config, model, TextCodec(config, tokenizer))
