"""The months' names."""

_NAMES = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "zh": "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
}
MONTHS = {language: names.split() for language, names in _NAMES.items()}


def month_pattern(number: int, language: str) -> str:
    """Finds the month's name, or a short form of it that is no other month's."""
    name = MONTHS[language][number - 1]
    if language == "zh":
        return rf"(?<![0-9十])(?:0?{number} ?月|{name})"
    starts = (name[:3], name[:4])
    own = [one for one in starts if sum(other.startswith(one) for other in MONTHS[language]) == 1]
    return rf"\b(?i:{'|'.join((name, *own))})\b"
