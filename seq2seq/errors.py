"""Errors that a user can cause. Each message is one plain sentence."""


class Seq2SeqError(Exception):
    """The base of every error that is the input's fault rather than a bug.

    `kind` names the cause for programs, and for the page's other language.
    """

    kind = "input"

    def __init__(self, message: str, kind: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind or self.kind


class InputError(Seq2SeqError, ValueError):
    """An argument is of the wrong kind or past a limit."""


class CheckpointError(Seq2SeqError):
    """A checkpoint cannot be found, read or written."""

    kind = "checkpoint"


class HubError(CheckpointError):
    """The Hugging Face Hub refused or did not answer."""


class CorpusError(Seq2SeqError):
    """A file of sentences cannot be read."""


class TrainingError(Seq2SeqError):
    """Training cannot start or go on."""


class BusyError(Seq2SeqError):
    """The server has more requests waiting than it can answer soon."""

    kind = "busy"


class BudgetError(Seq2SeqError):
    """A request would take more of the server than one request may."""

    kind = "budget"

    def __init__(self, limit: str) -> None:
        super().__init__(
            f"With this model the request would pass the limit of {limit}; "
            "try less text, fewer steps or a smaller beam."
        )
