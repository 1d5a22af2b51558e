"""Large numbers. English counts in thousands and Chinese in ten thousands, which takes arithmetic.

The model reads a small number instead, and the value is put back as the target language writes it.
"""

import re
from collections.abc import Iterator
from decimal import Decimal

from seq2seq.text.numerals import (
    CURRENCY_SIGNS,
    HAN_DIGIT,
    RANGE_LINK,
    SCALES,
    SPOKEN_YEAR,
    Numeral,
    chinese_value,
    numerals,
    write_large,
)
from seq2seq.text.rules.draft import Claim

_SCALE = {
    "en": re.compile(r"hundred|thousand|illion|[0-9](?:[kmb]|bn)\b"),
    "zh": re.compile("[千万亿萬億]|[0-9][kw]"),
}
# What, just before or just after a numeral, makes it vague, an idiom, an ordinal or a unit.
_NOT_AFTER = {
    "en": re.compile(r"(?:thanks|\bin|like|feel|few|several|many) (?=an? )|(?:few|several) "),
    "zh": re.compile("[几数第周期拜成上]|(?<=[唯统])(?=一)"),
}
_NOT_BEFORE = {
    "en": re.compile(
        r"[ -](?:\w+th|first|second|third)\b"
        # 5k and 10k are mostly races, and 4k and 8k screens.
        rf"|(?:(?<=[^0-9.{CURRENCY_SIGNS}][0-9]k)|(?<=^[0-9]k)|(?<= 10k))"
        r"(?! (?:[a-z]+s|people|a month)\b)"
    ),
    "zh": re.compile(
        "(?<=千)(?:克|瓦|卡|字节|赫|伏|焦|帕)|(?<=万)(?:火急|分(?![钟之])|个为什么)"
        "|(?<=千万)(?:别|不[要能可]|要|记)|(?<=十万八千)里|(?<=一千零一)夜|几"
    ),
}
_RANGE = re.compile(RANGE_LINK)
_NO_DIGIT_FIRST = re.compile("[百千万亿萬億]")  # 千万别, 万一, 百万富翁
_YEAR_IN_HAN = re.compile(f"(?<!{HAN_DIGIT})[一二][〇零一二三四五六七八九]{{3}}(?=年)")
_ROUGH = re.compile(f"(?<![零十百千万亿])({HAN_DIGIT})({HAN_DIGIT})([十百千]?[万亿]|千(?![克瓦]))")


def magnitudes(text: str, source: str | None, target: str | None) -> Iterator[Claim]:
    if source not in _SCALE or not target:
        return
    lower = text.lower() if len(text.lower()) == len(text) else text
    yield from _years(lower, source)
    if not _SCALE[source].search(lower):
        return
    yield from _rough(lower, target)
    before = None
    for numeral in numerals(lower, source):
        if _is_exact_and_large(numeral, lower, source):
            claims = list(_claims(numeral, lower, source, target))
            yield from claims
            if claims and before and claims[0].role == "number":
                yield from _start_of_range(before, numeral, lower, target)
        before = numeral


def _years(text: str, language: str) -> Iterator[Claim]:
    """A year is spoken in halves or digit by digit, and read in digits."""
    if language == "zh":
        for year in _YEAR_IN_HAN.finditer(text):
            yield Claim(*year.span(), "respelling", str(chinese_value(year[0]) or year[0]))
    elif "teen" in text or "twenty" in text:
        for start, end, value in numerals(text, language):
            if value and SPOKEN_YEAR.fullmatch(text, start, end):
                yield Claim(start, end, "respelling", str(value))


def _rough(text: str, target: str) -> Iterator[Claim]:
    """五六万 is fifty or sixty thousand."""
    for found in _ROUGH.finditer(text):
        low, high = (chinese_value(digit + found[3]) for digit in found.groups()[:2])
        if low and high and low < high:
            written = f"{write_large(low, target)}–{write_large(high, target)}"
            yield Claim(*found.span(), "number", written)


def _is_exact_and_large(numeral: Numeral, text: str, language: str) -> bool:
    start, end, value = numeral
    if not value or value < 1000 or not _SCALE[language].search(text, start, end):
        return False
    nearby = _NOT_AFTER[language].finditer(text, max(start - 8, 0), start + 3)
    return not (
        _NO_DIGIT_FIRST.match(text, start)
        or any(found.end() == start for found in nearby)
        or _NOT_BEFORE[language].match(text, end)
    )


def _claims(numeral: Numeral, text: str, source: str, target: str) -> Iterator[Claim]:
    start, end, value = numeral
    words = text[start:end]
    assert value is not None
    if "zh" not in (source, target) and value >= SCALES["million"] and value % 10**4 == 0:
        # These count alike, so the model keeps the scale and its grammar: "millions de".
        if not re.fullmatch(r"(?:[0-9.]+|half a|.*of a|an?|one) [mb]illion", words):
            scale = "billion" if value >= SCALES["billion"] else "million"
            count = (value / SCALES[scale]).normalize()
            yield Claim(start, end, "respelling", f"{count:,f} {scale}")
        return
    yield Claim(start, end, "number", write_large(value, target), value)
    if "多" in words:  # 二十多万 is more than 二十万, which the model must still read
        yield Claim(end, end, "respelling", "多")


def _start_of_range(first: Numeral, last: Numeral, text: str, target: str) -> Iterator[Claim]:
    """In "3 to 5 million", the 3 counts millions too."""
    scale = re.search(r"(?:[千百]?[万亿萬億]+|千|thousand|\w+illion)$", text[last.start : last.end])
    if not (scale and first.value and last.value and _RANGE.fullmatch(text, first.end, last.start)):
        return
    language = "en" if scale[0].isascii() else "zh"
    size = next(numerals(f"1{scale[0]}", language)).value or Decimal(1)
    if first.value * size < last.value:
        yield Claim(first.start, first.end, "number", write_large(first.value * size, target))
