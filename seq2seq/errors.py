"""Errors that a user can cause. Each message is one plain sentence."""


class Seq2SeqError(Exception):
    """The base of every error that is the input's fault rather than a bug."""


class InputError(Seq2SeqError, ValueError):
    """An argument is of the wrong kind or past a limit."""


class CheckpointError(Seq2SeqError):
    """A checkpoint cannot be found, read or written."""


class HubError(CheckpointError):
    """The Hugging Face Hub refused or did not answer."""


class CorpusError(Seq2SeqError):
    """A file of sentences cannot be read."""


class TrainingError(Seq2SeqError):
    """Training cannot start or go on."""
