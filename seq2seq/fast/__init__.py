"""Speed, applied to a finished model from outside."""

from seq2seq.fast.route import accelerate

__all__ = ["accelerate"]
