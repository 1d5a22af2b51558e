"""What a reader should know about one sentence's translation."""

from dataclasses import dataclass, field
from typing import Literal

NoteKind = Literal["foreign", "lost_number", "length_limit", "stand_in", "truncated"]

_MESSAGES: dict[NoteKind, str] = {
    "foreign": "This is not the model's source language ({}), so it was left as it is.",
    "lost_number": "The translation does not have the number {} as it was written.",
    "length_limit": "The model did not end the sentence; it was stopped after {} tokens.",
    "stand_in": "The model read a stand-in name and the original was put back: {}.",
    "truncated": "As in the book, this model reads only the first {} tokens.",
}


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    detail: str
    message: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", _MESSAGES[self.kind].format(self.detail))

    @property
    def is_warning(self) -> bool:
        """Whether the translation may be wrong. Other notes say what a text rule did."""
        return self.kind in ("foreign", "lost_number", "length_limit", "truncated")
