"""From the objects of the book's notebook to a saved checkpoint and its Translator."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch import nn

from seq2seq.checkpoint.book import import_book_model
from seq2seq.translator import Translator


def save_book_model(
    net: nn.Module,
    src_vocab: Any,
    tgt_vocab: Any,
    num_steps: int,
    folder: str | os.PathLike[str],
    examples: Sequence[tuple[str, str]] = (("go .", "va !"), ("i lost .", "j'ai perdu .")),
    overwrite: bool = False,
) -> Translator:
    """Saves a checkpoint that predicts as `predict_seq2seq` does with this net, or says why not."""
    checkpoint = import_book_model(net, src_vocab, tgt_vocab, num_steps, examples)
    checkpoint.save(Path(folder), overwrite)
    return Translator(checkpoint)
