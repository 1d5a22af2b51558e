"""Importing a model trained in the notebook of *Dive into Deep Learning*."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch import nn

from seq2seq import limits
from seq2seq.checkpoint.config import Architecture, BookRules, Config, Example, TextRules
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.errors import InputError
from seq2seq.text.codec import WORD_LISTS, TextCodec
from seq2seq.text.tokenizers import SPECIAL_TOKENS
from seq2seq.translator import Translator


def save_book_model(
    net: nn.Module,
    src_vocab: Any,
    tgt_vocab: Any,
    num_steps: int,
    folder: str | os.PathLike[str],
    examples: Sequence[tuple[str, str]] = (("go .", "va !"), ("i lost .", "j'ai perdu .")),
) -> Translator:
    """Saves the notebook's objects as a checkpoint that predicts as `predict_seq2seq` does."""
    weights = {name: weight.detach().cpu() for name, weight in net.state_dict().items()}
    words = {"source": _words(src_vocab, "src_vocab"), "target": _words(tgt_vocab, "tgt_vocab")}
    mismatch = InputError(
        "net is not the book's GRU encoder-decoder for these two vocabularies "
        "(encoder.embedding, encoder.rnn, decoder.embedding, decoder.rnn, decoder.dense)."
    )
    if not {"encoder.embedding.weight", "encoder.rnn.weight_hh_l0"} <= weights.keys():
        raise mismatch
    num_layers = sum(name.startswith("encoder.rnn.weight_hh_l") for name in weights)
    architecture = Architecture(
        embed_size=weights["encoder.embedding.weight"].shape[1],
        num_hiddens=weights["encoder.rnn.weight_hh_l0"].shape[1],
        encoder_layers=num_layers,
        decoder_layers=num_layers,
        source_vocab_size=len(words["source"]),
        target_vocab_size=len(words["target"]),
    )
    if architecture.shapes() != {name: tuple(weight.shape) for name, weight in weights.items()}:
        raise mismatch
    limits.check_range("num_steps", num_steps, 1, limits.MAX_SENTENCE_TOKENS)
    config = Config(
        architecture=architecture,
        text=TextRules(tokenizer="words"),
        book=BookRules(num_steps=num_steps),
        examples=tuple(Example(source=source, target=target) for source, target in examples),
    )
    codec = TextCodec(config, WORD_LISTS.dump_json(words))
    saved = Checkpoint(config, architecture.build_from(weights).eval(), codec)
    saved.save(Path(folder))
    return Translator(saved)


def _words(vocab: Any, name: str) -> list[str]:
    words = list(getattr(vocab, "idx_to_token", ()))
    if not set(SPECIAL_TOKENS) <= set(words):
        raise InputError(f"{name}.idx_to_token must list {', '.join(SPECIAL_TOKENS)}.")
    return words
