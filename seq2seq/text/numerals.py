"""The value of a number in digits, words or both, and how each language writes a large one."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

import regex
from text_to_num import alpha2digit, text2num

SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES |= {"trillion": 10**12, "k": 10**3, "m": 10**6, "b": 10**9, "bn": 10**9}
_HAN_SCALES = {"十": 10, "百": 10**2, "千": 10**3, "万": 10**4, "亿": 10**8}
_FRENCH_SCALES = {"million": 10**6, "milliard": 10**9, "billion": 10**12}
_LONGEST = 24  # characters; no longer run of digits is a quantity

CURRENCY_SIGNS = "$€£¥"
RANGE_LINK = f" ?(?:[-–~～到至或]|to|or|and) ?[{CURRENCY_SIGNS}]?"  # between the ends of a range
DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![0-9])|[0-9]++)(?:\.[0-9]++)?"
_SMALL = (
    "(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
)
_LARGE = r"(?:thousand|[mb]illion|trillion)"
_WORD = rf"(?:{_SMALL}|hundred|{_LARGE})\b"
# 5m is five million after a currency or before one of these, and else five metres.
_COUNTED = "people|users|views|followers|fans|downloads|copies|subscribers|parameters|tokens"
_ABBREVIATED = rf"(?:bn|k|(?<=[{CURRENCY_SIGNS}][0-9.]+)[mb]|[mb](?= (?:{_COUNTED})))\b"
_PARTS = {"a": "1", "an": "1", "half a": "0.5", "a quarter of a": "0.25"}
_PARTS |= {"three quarters of a": "0.75"}
_ONES = "(?:one|two|three|four|five|six|seven|eight|nine)"
SPOKEN_YEAR = regex.compile(
    r"(?P<century>(?:seven|eigh|nine)teen|(?<=\b(?:in|of|since|until|from) )twenty)[ -]"
    rf"(?:oh[ -](?P<rest>{_ONES})"
    rf"|(?P<rest>[a-z]{{3,5}}ty(?:[ -]{_ONES})?|[a-z]{{3,5}}teen|ten|eleven|twelve))\b"
)
_ENGLISH = regex.compile(
    rf"(?<![\w.])(?:(?P<end>(?P<year>{SPOKEN_YEAR.pattern}))"
    rf"|(?:{'|'.join(_PARTS)})(?= (?:hundred|{_LARGE})\b)|{_SMALL}\b"
    rf"|{DIGITS}(?:(?= ?(?:hundred|{_LARGE})\b)|(?P<end>{_ABBREVIATED}|)))"
    rf"(?(end)|(?:(?:[ -]?|(?<=hundred) and | point | and a half (?={_LARGE})"
    rf"|(?:(?<=thousand)|(?<=illion))(?:,| and) (?!(?:{_SMALL}[ -]){{1,2}}{_LARGE}))"
    rf"{_WORD}){{0,16}})",
    regex.IGNORECASE,
)
# 2w is 2万 in talk of pay, prices or followers; elsewhere it is two watts.
_IN_CHAT = r"(?:(?<=(?:薪|工资|收入|赚|挣|花|价|款|卖|粉丝|播放).{0,10})|(?=.[元块人粉]))"
HAN_DIGIT = "[零〇一二两三四五六七八九]"
_CHINESE = regex.compile(
    rf"{DIGITS} ?(?!千[米克瓦卡赫伏焦帕字])多?[十百千万亿]++(?:零?[0-9]{{1,4}}+[百千万]*+){{0,3}}"
    rf"|{DIGITS}(?:{_IN_CHAT}[kw](?![a-z]))?"
    rf"|(?:{HAN_DIGIT}|[十百千万亿]|(?<=[十百千])多(?=[万亿]))++(?:点{HAN_DIGIT}{{1,4}}[万亿]++)?"
)
_FRENCH = regex.compile(
    r"([0-9]{1,3}(?:[ .][0-9]{3}){1,6}(?![0-9])|[0-9]++)(?:,([0-9]++))?"
    r"(?: (milli(?:on|ard)|billion))?"
)
_ROUGH = re.compile("[一二两三四五六七八九]{2}")  # 两三 is two or three


class Numeral(NamedTuple):
    start: int
    end: int
    value: Decimal | None  # None if the words make no one number


def numerals(text: str, language: str | None) -> Iterator[Numeral]:
    """Number words count in English and Chinese. Other languages have a decimal comma."""
    if language == "zh":
        text = text.replace("萬", "万").replace("億", "亿").replace("兩", "两")
        pattern, value_of = _CHINESE, lambda found: chinese_value(found[0])
    elif language in ("en", None):
        pattern, value_of = _ENGLISH, _english_match
    else:
        pattern, value_of = _FRENCH, _french_value
    return (Numeral(*found.span(), value_of(found)) for found in pattern.finditer(text))


def write_large(value: Decimal, language: str | None) -> str:
    """50,000 and 7 billion; 50 000; 5万 and 70亿."""
    if language == "zh":
        units = {"万亿": 10**12, "亿": 10**8, "万": 10**4}
    elif language == "en":
        units = {f" {name}": SCALES[name] for name in ("trillion", "billion", "million")}
    else:
        units = {}
    for name, size in units.items():
        if value >= size and value * 100 % size == 0:
            return f"{(value / size).normalize():f}{name}"
    if language == "zh" or (1900 < value < 2100 and value != 2000):  # most likely a year
        return f"{value.normalize():f}"
    grouped = f"{value.normalize():,f}"
    return grouped if language == "en" else grouped.replace(",", " ").replace(".", ",")


def chinese_value(numeral: str) -> Decimal | None:
    numeral = re.sub("[多, ]", "", numeral).replace("k", "千").replace("w", "万")
    head = numeral.rstrip("十百千万亿")
    if len(numeral) > _LONGEST or (_ROUGH.search(numeral) and not _is_year(numeral)):
        return None
    if head.isascii() or "点" in head:  # cn2an takes no decimal before a unit
        value = _from_cn2an(head) if "点" in head else Decimal(head or 1)
        for unit in numeral[len(head) :]:
            value = value and value * _HAN_SCALES[unit]
        return value
    return _from_cn2an(numeral)


def _is_year(numeral: str) -> bool:
    return bool(re.fullmatch(f"{HAN_DIGIT}{{3,}}", numeral))


def _from_cn2an(numeral: str) -> Decimal | None:
    from cn2an import cn2an  # slow to import, and most sentences do without

    try:
        return Decimal(str(cn2an(numeral, "smart")))
    except (ValueError, KeyError):
        return None


def _english_match(found: regex.Match[str]) -> Decimal | None:
    if not found["year"]:
        return _english_value(found[0].lower())
    century, rest = (_english_value(found[half].lower()) for half in ("century", "rest"))
    return century and rest and 100 * century + rest


def _english_value(words: str) -> Decimal | None:
    if re.fullmatch(DIGITS, words):
        return Decimal(words.replace(",", "")) if len(words) <= _LONGEST else None
    if words in _PARTS:
        return Decimal(_PARTS[words])
    if words.endswith(" and a half"):
        whole = _english_value(words.removesuffix(" and a half"))
        return whole and whole + Decimal("0.5")
    # text2num knows no digits, halves or trillions, so the last scale is taken off for it.
    scaled = re.fullmatch(rf"(.*?)[ -]?({_LARGE}|hundred|bn|(?<=[0-9])[kmb])", words)
    head = _english_value(scaled[1]) if scaled else None
    if scaled and head and (head < 1000 or scaled[1][-1].isdigit()):
        return head * SCALES[scaled[2]]
    try:
        if " point " in words:
            return Decimal(alpha2digit(words, "en", 0))
        return Decimal(text2num(re.sub("^an? ", "one ", words.replace(",", "")), "en"))
    except (ValueError, ArithmeticError):
        return None


def _french_value(found: regex.Match[str]) -> Decimal | None:
    whole, fraction, scale = found.groups()
    value = Decimal(re.sub("[ .]", "", whole) + "." + (fraction or "0"))
    return value * _FRENCH_SCALES.get(scale, 1) if len(whole) < _LONGEST else None
