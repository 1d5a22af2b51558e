"""Times of day."""

import re
from collections.abc import Iterator

from seq2seq.text.number_check import follows_at
from seq2seq.text.quantities.quantity import SMALL_IN_CHINESE, Quantity, finds, small_value

_IN_HAN = {"半": 30, "一刻": 15, "三刻": 45}
_TIMES = {
    "en": re.compile(
        r"(?<![\w.,:])(?P<hour>[0-9]{1,2})(?=:[0-9]{2}| ?[ap]\.?m\b)(?::(?P<minute>[0-5][0-9]))?"
        r"(?![0-9]|:[0-9])(?: ?(?P<period>[ap])(?:m\b|\.m\b(?:\.(?!$))?))?",
        re.IGNORECASE,
    ),
    # With no period and no minutes, 三点 may be three points; 一点 may always be a little.
    "zh": re.compile(
        rf"(?P<period>凌晨|早上|早晨|上午|中午|下午|傍晚|晚上)?(?<![0-9零一二两三四五六七八九十百.:])"
        rf"(?P<hour>{SMALL_IN_CHINESE})"
        rf"(?:(?::(?=[0-9]{{2}})|点)(?P<minute>半|[一三]刻|{SMALL_IN_CHINESE}(?=分)|[0-9]{{2}}"
        rf"|[二三四五]?十[一二三四五六七八九]?|零[一二三四五六七八九])分?|点钟|(?(period)(?<![午上晨晚]一)点|(?!)))"
        r"(?![0-9多差]|:[0-9])"
    ),
}
_AFTER_NOON = ("p", "P", "中午", "下午", "傍晚", "晚上")
_YET_BEFORE_NOON = {"晚上": (12, 1, 2, 3, 4), "中午": (10, 11)}
# What a translation may call the hours from the first to the last, in any language.
_PERIODS = {
    r"(?<![a-z])a\.?m\b|morning|dawn|matin|上午|[早晨]": (0, 11),
    r"(?<![a-z])p\.?m\b|afternoon|après-midi|下午": (12, 23),
    r"\bnoon|midday|(?<!-)midi|[中正]午": (11, 13),
    r"evening|soir|晚": (16, 0),
    r"(?<!mid)night|\bnuit|夜": (18, 4),
    r"midnight|minuit": (23, 0),
}


def times(text: str, source: str, target: str) -> Iterator[Quantity]:
    for found in _TIMES[source].finditer(text):
        period, minutes = found["period"], found["minute"] or "0"
        hour, minute = small_value(found["hour"]), _IN_HAN.get(minutes) or small_value(minutes)
        if not (0 <= hour <= 24 and 0 <= minute < 60):
            continue
        if period and 1 <= hour <= 12:
            is_late = period in _AFTER_NOON and hour not in _YET_BEFORE_NOON.get(period, ())
            hour = hour % 12 + 12 * is_late
            by_the_hour = rf"(?<![0-9:])0?{hour} ?(?:h|[:点时])"
            # Only French is sure to mean the morning by 7 h.
            marks = _periods_of(hour) + [by_the_hour] * (hour > 12 or target == "fr")
            yield Quantity(
                *found.span(), _with_period(hour, minute, target), finds("|".join(marks))
            )
        elif target == "fr" and follows_at(found.start(), text):  # else it may be a score
            yield Quantity(*found.span(), _with_period(hour, minute, target), bool)
        else:
            yield Quantity(*found.span(), f"{hour}:{minute:02}", bool)


def _periods_of(hour: int) -> list[str]:
    spans = _PERIODS.items()
    return [words for words, (first, last) in spans if (hour - first) % 24 <= (last - first) % 24]


def _with_period(hour: int, minute: int, language: str) -> str:
    on_the_dial = f"{hour % 12 or 12}:{minute:02}"
    if language == "zh":
        return ("凌晨", "上午", "下午", "晚上")[hour // 6] + on_the_dial
    if language == "en":
        return f"{on_the_dial} {'am' if hour < 12 else 'pm'}"
    return f"{hour} h" + f" {minute:02}" * bool(minute)
