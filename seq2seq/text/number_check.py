"""Whether a translation has the values that its source states.

It is strict about what counts as stated, and generous about how a translation may write it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from text_to_num import alpha2digit

from seq2seq.text.months import month_pattern
from seq2seq.text.normalize import narrow
from seq2seq.text.numerals import HAN_DIGIT, RANGE_LINK, Numeral, chinese_value, numerals

_ANY_NUMBER = {
    "en": re.compile(
        r"[0-9]|\b(?:t(?:wo|we|hree|hirt|en\b)|f(?:our|ort|ive|ift)|six|seven|eight|nine|eleven)"
    ),
    "zh": re.compile("[0-9二两兩三四五六七八九十百千万]"),
}
_DIGIT = re.compile("[0-9]")
_CHINESE_MEASURE = re.compile(
    "[个岁本元块年月日号天次人米名位张只条件辆层页度倍秒磅吨周]|点(?![儿心])|分[钟鐘]|(?<!十)分(?!之)"
    "|[封座台份篇杯瓶棵支架艘颗章克斤楼]|小时|公[斤里]|[美欧日]元|英[镑里尺寸]|(?<=点.十)分"
)
# One as exact as 七十八 counts something, whatever follows, unless it is in one of these idioms.
_CHINESE_EXACT = re.compile("(?!二百五(?!十)|三十六计|七十二[变行]|三百六十行).[十百]" + HAN_DIGIT)
_CHINESE_VAGUE = re.compile("[第期周拜几数上成多一]")
_CLOCK_AFTER = re.compile(r"[:：点时][0-9]?| ?(?:[ap]\.?m\b|h\b|o'clock|heures?\b|in the|at night)")
_CLOCK_BEFORE = re.compile(r"(?:\b(?:at|by|until|till|past|to|from|after|before|around)|à) $")
_MINUTES_BEFORE = re.compile(r"[0-9][:：]$|[点差]$")
_IN_A_NAME = re.compile("[a-z]-?$")  # H5N1, COVID-19
# Not the dash of 3-5, nor that of 3年-5年.
_MINUS_BEFORE = re.compile(r"(?:(?<![\x21-\x27\x29-\x7e])(?<![0-9][\u4e00-\u9fff])[-−]|零下)$")
_DEGREES = re.compile(" ?(?:degree|°)")  # elsewhere the word "minus" mostly subtracts
_MINUS = re.compile(r"(?<![0-9])[-−–] ?[0-9]|minus|negative|below|moins|sous|零下|负|减")

# Words that give a value without being numerals.
_VALUE_WORDS = [
    *((month_pattern(month, code), (month,)) for month in range(1, 13) for code in ("en", "fr")),
    (r"\b(?:an?|une?|once|single|per|par|each|every|last|next)\b|每|首|元旦|单", (1,)),
    (r"\b(?:both|twice|double|couple|pair|few|twins?|second\w*)\b|[俩双倆]|加倍|翻倍", (2,)),
    (r"\b(?:thrice|triple\w*)\b|仨", (3,)),
    (r"\bneuf\b", (9,)),
    (r"\b(?:decades?|décennies?|dizaine)\b", (10,)),
    (r"\b(?:dozen|douzaine|noon|midday|midi)\b|中午|正午", (12,)),
    (r"\b(?:midnight|minuit|du matin)\b|午夜|半夜|凌晨", (0, 12, 24)),
    (r"\b(?:quarter|quart|quinzaine)\b|刻", (15, 45)),
    (r"\b(?:half|demie?|moitié)\b|半", (30, 50)),
    (r"\b(?:century|siècle|centaine)\b|世纪", (100,)),
    (r"\b(?:thousand|millier)\b", (1000,)),
]


def lost_numbers(
    source: str, translation: str, source_language: str | None, target_language: str | None
) -> list[str]:
    """The source's numbers, as they were typed, whose value the translation lacks."""
    typed = narrow(source).lower()
    stated = stated_numbers(typed, source_language)
    if not stated:
        return []
    written = narrow(translation).lower()
    found = Counter(one.value for one in numerals(written, target_language))
    # One "twenty" cannot be both the hour and the minutes of 8:20.
    needed = Counter(one.value for one in stated)
    taken = {value for value, count in needed.items() if found[value] <= count}
    readings = {
        one: {value for value in _readings(one, typed) if value == one.value or value not in taken}
        for one in stated
    }
    values: set[Decimal | int | None] = set(found)
    missing = [one for one in stated if values.isdisjoint(readings[one])]
    if missing:  # the slower, wider look
        values |= set(_other_values(written, target_language))
        copies = set(re.findall(r"(?<![0-9])[0-9]++(?:(?:[.,][0-9]++)++|k)", written))
        missing = [
            one
            for one in missing
            if values.isdisjoint(readings[one]) and typed[one.start : one.end] not in copies
        ]
    lost = {one: typed[one.start : one.end] for one in missing}
    for one in stated:
        if minus_sign(one, typed) and not _MINUS.search(written):
            lost[one] = f"-{one.value}"
    return list(dict.fromkeys(lost.values()))


def stated_numbers(text: str, language: str | None) -> list[Numeral]:
    """`text` is in lower case."""
    if not _ANY_NUMBER.get(language or "", _DIGIT).search(text):
        return []
    return [one for one in numerals(text, language) if _is_stated(one, text)]


def follows_at(start: int, text: str) -> bool:
    """Whether a word such as "at" or "until" says that a time of day starts here."""
    return bool(_CLOCK_BEFORE.search(_before(start, text).lower()))


def minus_sign(numeral: Numeral, text: str) -> str:
    """What stands before the numeral to make it negative, if anything does."""
    before = _before(numeral.start, text)
    if before.endswith("minus ") and _DEGREES.match(text, numeral.end):
        return "minus "
    sign = _MINUS_BEFORE.search(before)
    return sign[0] if sign else ""


def _is_stated(numeral: Numeral, text: str) -> bool:
    """Digits always are. "One" and 一 are mostly articles, and many idioms have numerals."""
    start, end, value = numeral
    if value is None:
        return False
    if text[start].isdigit():
        return not (_IN_A_NAME if value else _MINUTES_BEFORE).search(_before(numeral.start, text))
    if text[start].isascii():
        is_ordinal = re.match(r"[ -](?:\w+th|first|second|third)\b", text[end : end + 12])
        is_rough = text.startswith(("a ", "an "), start) and not (value > 100 and value % 100)
        return value > 1 and not is_ordinal and not is_rough
    return (
        value > 1
        and text[start] not in "百千万亿"
        and not (start and _CHINESE_VAGUE.match(text, start - 1))
        and bool(_CHINESE_MEASURE.match(text, end) or _CHINESE_EXACT.match(text, start))
    )


def _readings(numeral: Numeral, text: str) -> set[Decimal]:
    """The values that would say the same, such as 21 for 9 pm."""
    value, before = numeral.value or Decimal(), _before(numeral.start, text)
    after = text[numeral.end : numeral.end + 12]
    if value == 12 and re.match(r"(?::[0-9]{2})? ?a\.?m\b", after):
        return {Decimal(0)}
    readings = {value}
    if value <= 24 and (_CLOCK_AFTER.match(after) or follows_at(numeral.start, text)):
        readings |= {value + 12, abs(value - 12)}
        if re.match(r"[:：点](?:[345][0-9]|[三四五]十|三刻)", after):  # 8:50 is ten to nine
            readings |= {value + 1, value - 11}
        if before.endswith("to ") or after.startswith("点差"):
            readings |= {value - 1}
    if value < 60 and (_MINUTES_BEFORE.search(before) or re.match(" (?:minutes )?to ", after)):
        readings.add(60 - value)
    if re.match("'?s|年代", after) and value % 10 == 0:  # the 1990s are 90年代
        readings |= {value % 100, value + 1900}
    if re.match(rf"{RANGE_LINK}\w", after):  # 3 to 5 million
        readings |= {value * 10**power for power in (3, 4, 6, 8, 9)}
    if re.match("[ -](?:decade|dozen)", after):
        readings |= {value * 10, value * 12}
    if re.match("%| percent", after):  # 20% off is 八折
        readings |= {(100 - value) / 10, value / 10}
    if re.match(" weeks|个?月|周", after):  # two weeks are quinze jours; six months half a year
        readings |= {value * 7, value * 7 + 1, value * 5}
    return readings


def _other_values(text: str, language: str | None) -> Iterator[Decimal | int | None]:
    for pattern, values in _VALUE_WORDS:
        if re.search(pattern, text):
            yield from values
    for year in re.findall(r"\b([12][0-9]{2}0)'?s", text):  # the 1970s are 20世纪70年代
        yield from (int(year) // 100 + 1, int(year) % 100)
    if language == "zh":
        for found in re.finditer(f"(?:{HAN_DIGIT}|十){{1,3}}点{HAN_DIGIT}{{1,6}}", text):
            yield chinese_value(found[0])
        for rough in re.findall(f"(?<![十百千万]){HAN_DIGIT}{{2}}", text):  # 两三: two or three
            yield from map(chinese_value, rough)
    elif language in ("en", "fr", "de", "es", "it", "nl", "pt"):
        in_digits = alpha2digit(text.replace("-", " ") + " | " + text, language, 0)
        yield from (one.value for one in numerals(in_digits, language))
        yield from (10 * int(count) for count in re.findall(r"\b([0-9]) decades", in_digits))


def _before(start: int, text: str) -> str:
    return text[max(start - 8, 0) : start]
