"""Small numbers in words, read in digits when a model has got one of them wrong."""

import re
from collections.abc import Iterator

from seq2seq.text.number_check import stated_numbers
from seq2seq.text.rules.draft import Claim

_ABOVE_TEN = {
    "en": re.compile(r"eleven|twe(?:lve|nty)|teen|(?:r|f|x|en|gh|ne)ty|hundred"),
    "zh": re.compile("[十百]"),
}


def number_words(text: str, language: str | None) -> Iterator[Claim]:
    """Only in a sentence with a number above ten, since every model knows the others."""
    lower = text.lower()
    if language in _ABOVE_TEN and _ABOVE_TEN[language].search(lower) and len(lower) == len(text):
        for start, end, value in stated_numbers(lower, language):
            if lower[start].isalpha():
                yield Claim(start, end, "respelling", f"{value:f}")
