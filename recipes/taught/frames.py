"""Sentences with a gap for a quantity, found in the corpora or written for it, and filled."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from recipes.phrases import in_language
from recipes.taught.quantities import KINDS, UNITS, in_words, is_unseen
from seq2seq.corpus.pairs import Pair
from seq2seq.training.workers import in_chunks

Frame = tuple[str, str]  # English and the other language, each with gaps such as {time}

GAP = re.compile(r"\{([a-z]+)(\d?)\}")
_WRITTEN = Path(__file__).with_name("frames.tsv")
_SHARES = {
    "count": 20, "money": 12, "measure": 19, "temperature": 7, "percent": 4, "ordinal": 2,
    "time": 19, "date": 17,
}  # fmt: skip
_WRITTEN_SHARE = 0.2
_LONGEST = 110  # characters of English

_COUNTS = {in_words(number)["en"][0]: number for number in (*range(2, 21), 30, 40, 50, 60)}
_EN = rf"(?:\d+(?:[.,]\d+)*|{'|'.join(_COUNTS)})"
_FRENCH_COUNTS = "|".join(in_words(number)["fr"][0] for number in _COUNTS.values())
_FR = rf"(?:\d+(?:[ ,]\d+)*|{_FRENCH_COUNTS})"
_HAN_NUMERAL = "[零一二两三四五六七八九十百千万亿]"
_ZH = rf"(?:\d+(?:[.,]\d+)*|{_HAN_NUMERAL}+)"
_UNIT_NAMES = ["|".join(unit[column] for unit in UNITS) for column in (1, 2, 3)]
_WEEKDAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_FRENCH_WEEKDAY = "(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
_ORDINALS = "third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
_EDGES = {
    "en": r"(?<![\w$€£.,:/-])(?:{})(?![\w/'-]|[.,:]\d)",
    "fr": r"(?<![\w.,:/'-])(?:{})(?![\w/-]|[ .,:]\d)",
    "zh": rf"(?<![\d.,:第每上下个这本])(?<!{_HAN_NUMERAL})(?:{{}})(?![\d多余几半]|{_HAN_NUMERAL})",
}
# What stands for each kind in English, French and Chinese. A frame has it once on each side.
_PATTERNS = {
    "money": (
        rf"[$€£]{_EN}|{_EN} (?:dollars|euros|yen|yuan)",
        rf"{_FR} (?:dollars|euros|yens?|[$€£])",
        rf"{_ZH}(?:美元|欧元|英镑|日元|元钱?|块钱)",
    ),
    "temperature": (
        rf"{_EN} degrees(?: Celsius| Fahrenheit)?",
        rf"{_FR} degrés(?: Celsius| Fahrenheit)?",
        rf"{_ZH}(?:摄氏|华氏)?度",
    ),
    "percent": (rf"{_EN}(?:%| percent)", rf"{_FR}(?: ?%| pour cent)", rf"{_ZH}%|百分之{_ZH}"),
    "measure": (
        rf"{_EN} (?:{_UNIT_NAMES[0]})",
        rf"{_FR} (?:{_UNIT_NAMES[1]})",
        rf"{_ZH}(?:{_UNIT_NAMES[2]})钟?",
    ),
    "time": (
        rf"(?:\d\d?:\d\d|{_EN}(?= ?[ap]m\b| o'clock))(?: ?[ap]m| o'clock)?",
        rf"\d\d?:\d\d|{_FR} ?(?:heures(?: et demie| {_FR})?|h(?: ?\d\d)?)",
        rf"(?:[上下]午|[早晚]上)?{_ZH}(?:点(?:半|{_ZH}分?)?钟?|:\d\d)",
    ),
    "date": (
        rf"in (?:19|20)\d\d|on {_WEEKDAY}",
        rf"en \d{{4}}|(?<!un |du |au |ce |de )(?:le )?(?:{_FRENCH_WEEKDAY})",
        r"\d{4}年(?!代)|(?:星期|周)[一二三四五六日天]",
    ),
    "ordinal": (rf"(?<=the )(?:{_ORDINALS})", r"[a-z]+ième", rf"第{_HAN_NUMERAL}"),
}
_FINDERS = {
    kind: {
        language: re.compile(edges.replace("{}", pattern))
        for (language, edges), pattern in zip(_EDGES.items(), patterns, strict=True)
    }
    for kind, patterns in _PATTERNS.items()
}
_COUNT = re.compile(_EDGES["en"].replace("{}", _EN) + r"(?= (?:[a-z]+s|people|children)\b)")
_HAS_QUANTITY = re.compile(rf"\d|\b(?:{'|'.join(_COUNTS)}|{_ORDINALS})\b|{_WEEKDAY}")
# These change what a quantity means, and a new one would not fit them.
_QUALIFIED = re.compile(r"[{}]|illion|thousand|hundred|half|morning|noon|evening|night|minus|zero")


def find_frames(rows: Sequence[Pair], language: str) -> dict[str, list[Frame]]:
    """By kind, the pairs that hold one such quantity, with a gap in its place."""

    def search(chunk: Sequence[Pair]) -> list[tuple[str, Frame]]:
        return [found for pair in chunk for found in _frames_of(pair, language)]

    frames = defaultdict(list)
    for part in in_chunks(search, rows):
        for kind, frame in part:
            frames[kind].append(frame)
    return frames


def with_quantities(
    rows: Sequence[Pair], language: str, into_english: bool, count: int, random: Random
) -> list[Pair]:
    """Pairs, English first, whose source side is spelled in any way that people spell it."""
    found, written = find_frames(rows, language), in_language(_WRITTEN, language)
    by_kind = {kind: [frame for frame in written if f"{{{kind}}}" in frame[0]] for kind in KINDS}
    found["temperature"] += [  # the corpora have few of their own
        (english.replace("{measure}", "{temperature}"), other.replace("{measure}", "{temperature}"))
        for english, other in found["measure"][: len(found["temperature"])]
    ]
    made = []
    for kind in random.choices(list(_SHARES), list(_SHARES.values()), k=count):
        use_written = random.random() < _WRITTEN_SHARE or not found[kind]
        frame = random.choice((by_kind if use_written else found)[kind])
        made.append(_fill(frame, language, into_english, random))
    return made


def _fill(frame: Frame, language: str, into_english: bool, random: Random) -> Pair:
    english, other = frame
    for gap in GAP.finditer(frame[0]):
        while is_unseen(quantity := KINDS[gap[1]](random)):
            pass
        chosen = random.choice(quantity)
        english = english.replace(
            gap[0], chosen["en"][0] if into_english else _any(chosen["en"], random)
        )
        other = other.replace(
            gap[0], _any(chosen[language], random) if into_english else chosen[language][0]
        )
    return english[0].upper() + english[1:].replace("m..", "m."), other[0].upper() + other[1:]


def _any(spellings: list[str], random: Random) -> str:
    return spellings[0] if random.random() < 0.25 else random.choice(spellings)


def _frames_of(pair: Pair, language: str) -> Iterator[tuple[str, Frame]]:
    english, other = pair
    if len(english) > _LONGEST or not _HAS_QUANTITY.search(english) or _QUALIFIED.search(english):
        return
    for kind, finders in _FINDERS.items():
        if finders["en"].search(english):
            gap = f"{{{kind}}}"
            before = {"en": "on ", "fr": "le "} if kind == "date" else {}
            english, ours = finders["en"].subn(before.get("en", "") + gap, english)
            other, theirs = finders[language].subn(before.get(language, "") + gap, other)
            if ours == theirs == 1:
                yield kind, (english, other)
            return
    counts = _COUNT.findall(english)
    if len(counts) == 1:
        spellings = in_words(_COUNTS[counts[0]])[language] if counts[0] in _COUNTS else counts
        pattern = _EDGES[language].replace("{}", "|".join(map(re.escape, spellings)))
        other, theirs = re.subn(pattern, "{count}", other)
        if theirs == 1:
            yield "count", (_COUNT.sub("{count}", english), other)
