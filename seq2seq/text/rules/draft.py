"""A sentence while the rules go over it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from seq2seq.text.normalize import narrow

# What later rules see in place of each character that an earlier one has claimed.
HIDDEN = "\x01"  # it will be read as something else
TAKEN_OFF = "\x02"
_NO_MASKS = str.maketrans(HIDDEN + TAKEN_OFF, "  ")


class Claim(NamedTuple):
    """A stretch of a sentence, and what the model reads there.

    That is a stand-in name, number or year, nothing for a mark, or `text` for a respelling.
    """

    start: int
    end: int
    role: Literal["name", "number", "year", "mark", "respelling"]
    text: str = ""  # for a stand-in: what is put back, if not what was typed
    value: Decimal | None = None


def has_words(masked: str) -> bool:
    return any(map(str.isalpha, masked))


class Draft:
    """`rest` is the sentence, letter for letter, with all that is claimed so far masked."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.rest = narrow(typed if typed.isprintable() else typed.translate(_NO_MASKS))
        self.claims: list[Claim] = []

    def take(self, claims: Iterable[Claim]) -> None:
        """Of two claims that overlap, the one that starts first wins."""
        parts, end = [], 0
        for claim in sorted(claims):
            if claim.start >= end:
                mask = TAKEN_OFF if claim.role == "mark" else HIDDEN
                parts += [self.rest[end : claim.start], mask * (claim.end - claim.start)]
                self.claims.append(claim)
                end = claim.end
        if parts:
            self.rest = "".join(parts) + self.rest[end:]
