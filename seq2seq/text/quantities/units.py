"""Numbers with a unit or a currency."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from seq2seq.text.number_check import minus_sign, stated_numbers
from seq2seq.text.numerals import CURRENCY_SIGNS, write_large
from seq2seq.text.quantities.quantity import Quantity
from seq2seq.text.rules.draft import Claim

Unit = dict[str, list[str]]  # its "symbol"s, and its plural names in each language, the usual first

_BEFORE_A_NUMBER = re.compile(f"(?:[{CURRENCY_SIGNS}]|百分之)$")
_MORE_OF_A_RANGE = re.compile("[-–~][0-9]")  # the sign of €10-20 cannot move to after the 10
# Up to these numbers they are seldom measures: two feet, two degrees, 三度, 二元分类.
_SELDOM_UP_TO = {"feet": 4, "degrees": 3, "度": 3, "元": 3}


class _Measure(NamedTuple):
    start: int
    end: int
    value: Decimal
    sign: str  # "-" or nothing
    spelling: str  # of its unit


def measures(text: str, source: str, target: str) -> Iterator[Quantity]:
    for start, end, value, sign, spelling in _measures(text, source):
        meant = _meanings(spelling, source)
        written = _write(sign + write_large(value, target), spelling, meant[0], target)
        yield Quantity(start, end, written, partial(_has_any, meant, target))


def units_in_words(
    text: str, lacks: Callable[[str], bool], language: str | None
) -> Iterator[Claim]:
    """A model that has no token for € or ° reads `80 euros` and `25 degrees Celsius`."""
    if language != "en":
        return
    for start, end, value, _, spelling in _measures(text, language):
        unit, *others = _meanings(spelling, language)
        number = text[start:end].replace(spelling, "").strip()
        if lacks(spelling) and not lacks(number) and not others and value != 1:
            yield Claim(start, end, "respelling", f"{number} {unit[language][0]}")


def _measures(text: str, source: str) -> Iterator[_Measure]:
    lower = text.lower()
    for numeral in stated_numbers(lower, source) if len(lower) == len(text) else ():
        start, end, value = numeral
        assert value is not None
        if before := _BEFORE_A_NUMBER.search(text, max(start - 3, 0), start):
            spelling, start = before[0], before.start()
        elif found := _finder(source).match(text, end + text.startswith(" ", end)):
            spelling, end = found[0], found.end()
        else:
            continue
        if before and _MORE_OF_A_RANGE.match(text, end):
            continue
        sign = minus_sign(numeral, lower)
        if not sign and not text[start].isdigit() and value <= _SELDOM_UP_TO.get(spelling, 0):
            continue
        yield _Measure(start - len(sign), end, value, "-" * bool(sign), spelling)


def _has_any(meant: list[Unit], language: str, translation: str) -> bool:
    found = _finder(language).findall(translation)
    return any(unit in meant for spelling in found for unit in _meanings(spelling, language))


def _write(number: str, spelling: str, unit: Unit, language: str) -> str:
    if spelling in CURRENCY_SIGNS and language != "fr":
        return spelling + number
    if "%" in unit["symbol"]:
        return number + " " * (language == "fr") + "%"
    name = spelling if spelling in unit["symbol"] else unit[language][0]
    is_joined = language == "zh" or (language == "en" and name.startswith("°"))
    return number + " " * (not is_joined) + name


@lru_cache(maxsize=1024)
def _meanings(spelling: str, language: str) -> list[Unit]:
    """A pound is a weight and a currency."""
    name = spelling.lower().removesuffix("s")
    return [
        unit
        for unit in _units()
        if spelling in unit["symbol"]
        or name in (one.lower().removesuffix("s") for one in unit[language])
    ]


@cache
def _finder(language: str) -> re.Pattern[str]:
    """Any unit. The longest spelling wins, so 毫克 is not 克."""
    symbols = {one: re.escape(one) for unit in _units() for one in unit["symbol"]}
    names = {
        one: f"(?ai:{one.removesuffix('s')}s?)" if language != "zh" else one
        for unit in _units()
        for one in unit[language]
    }
    spellings = symbols | names
    longest_first = (spellings[one] for one in sorted(spellings, key=len, reverse=True))
    return re.compile(rf"(?<![A-Za-zÀ-ÿ'])(?:{'|'.join(longest_first)})(?![A-Za-zÀ-ÿ'/²³])")


@cache
def _units() -> list[Unit]:
    header, *rows = Path(__file__).with_name("units.tsv").read_text("utf-8").splitlines()
    return [
        {
            column: cell.split("|") if cell else []
            for column, cell in zip(header.split("\t"), row.split("\t"), strict=True)
        }
        for row in rows
    ]
