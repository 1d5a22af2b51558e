"""Seq2Seq Lens: a GRU encoder-decoder translator that shows its numbers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from seq2seq.errors import Seq2SeqError

if TYPE_CHECKING:
    from seq2seq.book_model import save_book_model
    from seq2seq.classroom.exporting import export
    from seq2seq.classroom.showing import show
    from seq2seq.decoding.trace import Trace
    from seq2seq.model.attention_decoder import Seq2SeqAttentionDecoder
    from seq2seq.model.decoder import Seq2SeqDecoder
    from seq2seq.model.encoder import Seq2SeqEncoder
    from seq2seq.model.encoder_decoder import EncoderDecoder
    from seq2seq.model.loss import MaskedSoftmaxCELoss
    from seq2seq.model.masking import sequence_mask
    from seq2seq.playground.experiment import experiment
    from seq2seq.probes.bleu import bleu
    from seq2seq.training.evaluation import evaluate
    from seq2seq.training.loop import train
    from seq2seq.training.trainer import Trainer
    from seq2seq.translator import Translator

__version__ = "0.7.0"

__all__ = [
    "EncoderDecoder",
    "MaskedSoftmaxCELoss",
    "Seq2SeqAttentionDecoder",
    "Seq2SeqDecoder",
    "Seq2SeqEncoder",
    "Seq2SeqError",
    "Trace",
    "Trainer",
    "Translator",
    "bleu",
    "evaluate",
    "experiment",
    "export",
    "save_book_model",
    "sequence_mask",
    "show",
    "train",
]

# Loaded on first use, so that `seq2seq --help` does not wait for torch.
_MODULES = {
    "EncoderDecoder": "model.encoder_decoder",
    "MaskedSoftmaxCELoss": "model.loss",
    "Seq2SeqAttentionDecoder": "model.attention_decoder",
    "Seq2SeqDecoder": "model.decoder",
    "Seq2SeqEncoder": "model.encoder",
    "Trace": "decoding.trace",
    "Trainer": "training.trainer",
    "Translator": "translator",
    "bleu": "probes.bleu",
    "evaluate": "training.evaluation",
    "experiment": "playground.experiment",
    "export": "classroom.exporting",
    "save_book_model": "book_model",
    "sequence_mask": "model.masking",
    "show": "classroom.showing",
    "train": "training.loop",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'seq2seq' has no attribute {name!r}")
    return getattr(import_module(f"seq2seq.{_MODULES[name]}"), name)
