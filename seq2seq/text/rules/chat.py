"""How people write in messages: stretched words, a heart for a verb, a space for a comma."""

import re
from collections.abc import Iterator

from seq2seq.text import english
from seq2seq.text.rules.draft import Claim

_TRIPLE = re.compile(r"([a-z])\1\1")
_WORD = re.compile(r"[A-Za-z]+")
_STRETCH = re.compile(r"([a-z])\1{2,}+")
_HEART = re.compile(r"(?:\b(?:I|[Ww]e) ?|[我们])(?=[❤♥💕-💜🧡]\ufe0f? ?\w)")
# Shorter runs are words that someone has set apart, not clauses.
_CLAUSE_GAP = re.compile(r"(?<=[\u4e00-\u9fff]{3}) ++(?=[\u4e00-\u9fff]{3})")


def chat(typed: str, masked: str, language: str | None) -> Iterator[Claim]:
    if language == "en" and _TRIPLE.search(masked):
        yield from _stretched(masked)
    if language == "zh":
        yield from (Claim(*gap.span(), "respelling", "，") for gap in _CLAUSE_GAP.finditer(masked))
    if language in ("en", "zh") and not typed.isascii():
        verb = "爱" if language == "zh" else " love "
        yield from (Claim(at.end(), at.end(), "respelling", verb) for at in _HEART.finditer(typed))


def is_a_verb(text: str, place: int) -> bool:
    """Whether the emoji at this place is the heart of `I ❤️ you`."""
    hearts = _HEART.finditer(text, max(place - 3, 0), place + 4)
    return any(heart.end() == place for heart in hearts)


def _stretched(text: str) -> Iterator[Claim]:
    """`gooood` is `good`, and `sooo` is `so`."""
    for word in _WORD.finditer(text):
        if _TRIPLE.search(word[0]) and not english.usual_spelling(word[0]):
            single, double = (_STRETCH.sub(kept, word[0]) for kept in (r"\1", r"\1\1"))
            is_short = len(single) == 2 and single.lower() != "to"  # the list has "noo" and "soo"
            for spelling in (single,) if is_short else (double, single):
                if len(single) > 1 and english.is_ordinary(spelling):
                    yield Claim(*word.span(), "respelling", spelling)
                    break
