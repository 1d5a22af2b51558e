"""A quantity in a source sentence."""

import re
from collections.abc import Callable
from typing import NamedTuple

from seq2seq.text.numerals import HAN_DIGIT, chinese_value

SMALL_IN_CHINESE = rf"(?:[0-9]{{1,2}}|(?:{HAN_DIGIT}|十){{1,3}})"


class Quantity(NamedTuple):
    start: int
    end: int
    written: str  # in the target language
    is_in: Callable[[str], object]  # whether a translation has its unit, month or time of day


def finds(pattern: str) -> Callable[[str], object]:
    return lambda translation: re.search(pattern, translation, re.IGNORECASE)


def small_value(numeral: str) -> int:
    """Of digits or Chinese numerals; -1 if they make no one number."""
    value = int(numeral) if numeral.isascii() else chinese_value(numeral)
    return -1 if value is None else int(value)
