"""What a checkpoint's tokenizer lacks. Fed as bytes, it would turn the sentence into nonsense."""

from collections.abc import Callable, Iterator

import regex

from seq2seq.text import english
from seq2seq.text.rules.draft import Claim

_NEAR_SPELLINGS = {"–": "-", "−": "-", "‐": "-", "‑": "-", "—": " - ", "―": " - ", "、": "，"}
# A word, a number with the signs that touch it, or any other character.
_UNIT = regex.compile(
    r"(?P<word>(?:[\p{L}--\p{Han}]\p{M}*+)++)"
    r"|(?P<number>-?[\p{Sc}±≈~#№§<>≤≥+]?\d++(?:[.,]\d++)*+(?: ?(?:[\p{Sc}%‰℃℉′″+]|°[CF]?))?)"
    r"|[^\s\x01\x02]",
    regex.V1,
)


def unknown(text: str, lacks: Callable[[str], bool], language: str | None) -> Iterator[Claim]:
    for found in _UNIT.finditer(text):
        unit = found[0]
        if not lacks(unit):
            continue
        near = " and " if (unit, language) == ("&", "en") else _NEAR_SPELLINGS.get(unit)
        if not near and english.is_ordinary(unit):  # a name in lower case would be a word
            near = unit.lower()
        if near and not lacks(near):
            yield Claim(*found.span(), "respelling", near)
        elif found["number"]:
            yield Claim(*found.span(), "number")
        else:
            yield Claim(*found.span(), "name" if found["word"] or unit.isalpha() else "mark")
