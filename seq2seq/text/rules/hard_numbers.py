"""Numbers that a model often gets wrong, and an easier way to read them when it has."""

import re
from collections.abc import Iterator
from decimal import Decimal

from seq2seq.text.number_check import minus_sign, stated_numbers
from seq2seq.text.numerals import CURRENCY_SIGNS, DIGITS, Numeral, write_large
from seq2seq.text.rules.draft import Claim

_YEAR = "(?:1[0-9]|20)[0-9]{2}"
_LONG = f"(?<![0-9])(?!{_YEAR}(?![.,]?[0-9]))[0-9](?:[.,]?[0-9]){{3}}"
# Every model knows the words up to ten, and copies a few digits.
_WORDS = {"en": "eleven|twelve|teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred"}
_WORDS |= {"zh": "[十百]|零下"}
_HARD = {code: re.compile(f"{words}|[-−][0-9]|{_LONG}") for code, words in _WORDS.items()}


def long_numerals(text: str, language: str | None) -> Iterator[Claim]:
    """`seven hundred and sixty-one` is read as 761, which is how a translator would write it."""
    lower = text.lower()
    if ("hundred" in lower or "百" in lower) and len(lower) == len(text):
        for start, end, value in stated_numbers(lower, language):
            if lower[start].isalpha() and value and 100 < value < 1000 and value % 100:
                yield Claim(start, end, "respelling", f"{value:f}")


def any_numbers(text: str, source: str | None, target: str | None) -> Iterator[Claim]:
    """For a model that was never taught to copy, all are hard but the words up to ten."""
    lower = text.lower()
    for numeral in stated_numbers(lower, source) if len(lower) == len(text) else ():
        is_easy = lower[numeral.start].isalpha() and (numeral.value or 0) <= 10
        if numeral.value and not is_easy and not minus_sign(numeral, lower):
            claim = _stand_in(numeral, lower, numeral.value, target)
            is_year = re.fullmatch(_YEAR, lower[numeral.start : numeral.end])
            yield claim._replace(role="year") if is_year else claim


def hard_numbers(text: str, source: str | None, target: str | None) -> Iterator[Claim]:
    """Words become digits, and a long or negative number gets a stand-in."""
    lower = text.lower()
    if source not in _HARD or not _HARD[source].search(lower) or len(lower) != len(text):
        return
    for numeral in stated_numbers(lower, source):
        start, end, value = numeral
        typed = lower[start:end]
        if lower[start - 1 : start] in tuple(CURRENCY_SIGNS):
            continue  # it must stay with its sign
        if value and (sign := minus_sign(numeral, lower)):
            yield Claim(start - len(sign), end, "number", f"-{write_large(value, target)}")
        elif typed[0].isalpha():
            yield Claim(start, end, "respelling", f"{value:f}")
        elif value and re.fullmatch(DIGITS, typed) and re.match(_LONG, typed):
            yield _stand_in(numeral, lower, value, target)


def _stand_in(numeral: Numeral, text: str, value: Decimal, language: str | None) -> Claim:
    start, end, _ = numeral
    as_typed = text[start:end].isdigit()  # 75011 may be a code
    return Claim(start, end, "number", "" if as_typed else write_large(value, language), value)
