"""What a reader should know about one sentence's translation."""

from dataclasses import dataclass, field

# The translation may be wrong.
_WARNINGS = {
    "foreign": "This is not the model's source language ({}), so it was left as it is.",
    "lost_number": "The translation does not seem to have the number {}.",
    "lost_stand_in": "The model dropped a stand-in, so {} was put at the end.",
    "length_limit": "The model did not end the sentence; it was stopped after {} tokens.",
    "truncated": "As in the book, this model reads only the first {} tokens.",
}
# What a text rule did.
_CHANGES = {
    "stand_in": "The model read a stand-in, and the original was put back: {}",
    "respelling": "The model read a plainer spelling: {}",
    "marks": "These marks were taken off for the model, and then put back: {}",
    "runner_up": "The search's best translation got {} wrong, so a rule chose a runner-up.",
}
MESSAGES = _WARNINGS | _CHANGES


@dataclass(frozen=True)
class Note:
    kind: str
    detail: str
    message: str = field(init=False)
    is_warning: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", MESSAGES[self.kind].format(self.detail))
        object.__setattr__(self, "is_warning", self.kind in _WARNINGS)
