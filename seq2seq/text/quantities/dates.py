"""Dates with a day and a month."""

import re
from collections.abc import Iterator

from seq2seq.text.months import MONTHS, month_pattern
from seq2seq.text.quantities.quantity import SMALL_IN_CHINESE, Quantity, finds, small_value
from seq2seq.text.rules.draft import Claim

_SHORT_NAMES = [name[:3].lower() for name in MONTHS["en"]]

_NTH = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?\b(?![.,:][0-9])"
# In lower case, "may" and "march" are mostly verbs.
_MONTH = rf"\b(?!may|march)(?P<month>(?ai:{'|'.join(MONTHS['en'] + _SHORT_NAMES)}|sept))\b"
_YEAR = r"(?:,? (?P<year>[12][0-9]{3})\b)?"
_DATES = {
    "en": [
        re.compile(rf"{_MONTH}\.? (?:the )?{_NTH}{_YEAR}"),
        re.compile(rf"(?:\bthe )?(?<![\w.,:]){_NTH} (?:of )?{_MONTH}{_YEAR}"),
    ],
    "zh": [
        re.compile(
            rf"(?:(?P<year>[0-9]{{4}}|[〇零一二三四五六七八九]{{4}})年)?"
            rf"(?P<month>{SMALL_IN_CHINESE})月(?P<day>{SMALL_IN_CHINESE})[日号]"
        )
    ],
}
_ISO = re.compile(r"(?<![0-9-])[0-9]{4}-(0[1-9]|1[0-2])-[0-9]{2}(?![0-9-])")
_DIGIT = re.compile("[0-9]")


def dates(text: str, source: str, target: str) -> Iterator[Quantity]:
    for found in _ISO.finditer(text):
        copied = rf"(?<![0-9-]){found[0]}(?![0-9-])"
        named = month_pattern(int(found[1]), target)
        yield Quantity(*found.span(), found[0], finds(f"{copied}|{named}"))
    for found in _matches(text, source):
        day, month = small_value(found["day"]), _month_number(found["month"])
        if 1 <= day <= 31 and 1 <= month <= 12:
            year = small_value(found["year"]) if found["year"] else None
            written = _write(day, month, year, target)
            yield Quantity(*found.span(), written, finds(month_pattern(month, target)))


def short_months(text: str, language: str | None) -> Iterator[Claim]:
    """`Dec 28` is read as `December 28`, since few sentences teach the short names."""
    for found in _matches(text, "en") if language == "en" else ():
        name = MONTHS["en"][_month_number(found["month"]) - 1]
        if found["month"] != name:
            start, end = found.span("month")
            has_dot = end < found.end() and text[end] == "."
            yield Claim(start, end + has_dot, "respelling", name)


def _matches(text: str, language: str) -> Iterator[re.Match[str]]:
    if language == "zh" or _DIGIT.search(text):
        for pattern in _DATES[language]:
            yield from pattern.finditer(text)


def _month_number(month: str) -> int:
    short = month[:3].lower()
    return _SHORT_NAMES.index(short) + 1 if short in _SHORT_NAMES else small_value(month)


def _write(day: int, month: int, year: int | None, language: str) -> str:
    name = MONTHS[language][month - 1]
    if language == "zh":
        return f"{year}年" * bool(year) + f"{month}月{day}日"
    if language == "fr":
        return f"{day if day > 1 else '1er'} {name}" + f" {year}" * bool(year)
    return f"{name} {day}" + f", {year}" * bool(year)
