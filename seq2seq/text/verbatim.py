"""Old names, until the recipes have moved to text/source.py and text/number_check.py."""

from seq2seq.text import number_check
from seq2seq.text.source import STAND_IN_NAMES

STAND_INS = STAND_IN_NAMES


def lost_numbers(source: str, translation: str) -> list[str]:
    return number_check.lost_numbers(source, translation, None, None)
