"""Where one sentence of a line ends and the next begins."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import sentencex

from seq2seq.text import english
from seq2seq.text.normalize import plain
from seq2seq.text.rules.draft import HIDDEN, TAKEN_OFF
from seq2seq.text.rules.marks import CLOSER_OF, is_quote, quotations

Languages = tuple[str | None, str | None]  # the source's and the target's

_QUOTES_AND_BRACKETS = '()（）“”«»「」『』"‘' + TAKEN_OFF
_KEPT = re.compile(f"[^{_QUOTES_AND_BRACKETS}]")
_ANY_QUOTE = re.compile(f"[{_QUOTES_AND_BRACKETS}'’]")
_INNER_END = re.compile(r"[.!?。！？．…]++(?!\s*$)|[,，][\"”」]")
_CHINESE_END = re.compile(r"[。！？] *+(?=[0-9])")  # the splitter would go on over a digit
_SPEECH_END = tuple(",.!?，。！？")
_BEFORE_SPEECH = ("", ":", "：", *_SPEECH_END)
_SINGLE_QUOTE = re.compile(r"(?<=[.!?])['’]|(?<![A-Za-z])'(?=[A-Z])")
_ENDS_IN_A_CAPITAL = re.compile(r"\b(\w++) ([A-Z])\. (?=([A-Z][a-z]*+)(?!\.))")
# The splitter takes these for abbreviations, as of Maine and Illinois.
_ENDS_IN_A_WORD = re.compile(
    r"\b(?:arc|ark|art|fed|ill|may|me|miss|[Nn]o|ok|OK|ore|Ken|Bart|Ida)\. ++(?=[A-Za-z])"
)
_OPENS = re.compile(r"<(?!/)|\[(?![\d^])|[*_]++\w|[①-⑳]")


def sentence_starts(typed: str, masked: str, languages: Languages) -> list[int]:
    """Where each sentence but the first starts. `masked` hides `typed`'s literals and marks."""
    language = languages[0]
    if not _INNER_END.search(masked):
        return []
    if not _ANY_QUOTE.search(masked):
        return _plain_starts(masked, language)
    # The splitter would keep a quotation whole, so it reads the text without its marks.
    bare = _SINGLE_QUOTE.sub(TAKEN_OFF, masked)
    places = [found.start() for found in _KEPT.finditer(bare)]
    bare = "".join(bare[place] for place in places)
    starts = []
    for start in _plain_starts(bare, language):
        last = start - 1
        while last > 0 and bare[last].isspace():
            last -= 1
        starts.append(_cut_between(typed, places[last] + 1, places[start]))
    return _with_quotations_apart(starts, masked, all_speech="zh" in languages)


def _plain_starts(text: str, language: str | None) -> list[int]:
    """The splitter reads a twin of the text, letter for letter, so that spelling moves nothing."""
    twin = text.replace(HIDDEN, "X").replace(TAKEN_OFF, " ")
    if not (twin.isascii() and twin.isprintable()):
        twin = "".join(plain(letter)[-1:] or " " for letter in twin)
    if language == "zh":
        twin = twin.replace("?", "？").replace("!", "！")
    twin = re.sub("XX+", lambda run: run[0].capitalize(), twin) if HIDDEN in text else twin
    found = sentencex.get_sentence_boundaries(language or "en", twin)
    starts = {sentence["start_index"] for sentence in found[1:]}
    if language == "zh":
        starts.update(stop.end() for stop in _CHINESE_END.finditer(twin))
    if language == "en":
        starts.update(_after_capitals(twin))
        starts.update(word.end() for word in _ENDS_IN_A_WORD.finditer(twin))
    return sorted(start for start in starts if start < len(text))


def _after_capitals(text: str) -> Iterator[int]:
    """`So am I. Sit down.` is two sentences, and `George W. Bush` is one name."""
    for found in _ENDS_IN_A_CAPITAL.finditer(text):
        before, capital, after = found.groups()
        is_word = before.islower() or before in ("Plan", "Vitamin", "Room", "Gate", "Class")
        if after.lower() in english.OPENERS or (
            is_word and (capital == "I" or english.is_ordinary(after))
        ):
            yield found.end()


def _cut_between(typed: str, start: int, end: int) -> int:
    """Between two sentences lie the marks that close one, and then those that open the other."""
    gap = typed[start:end]
    if spaces := [found.end() for found in re.finditer(r"\s+(?![\s»]|\[\d)", gap)]:
        inside_tag = gap.rfind("<", 0, spaces[0]) > gap.rfind(">", 0, spaces[0])
        if not inside_tag:
            return start + spaces[0]
    for place in range(start, end):
        if (typed[place] in CLOSER_OF and typed[place] not in "[\"'") or _OPENS.match(typed, place):
            return place
    return end


def _with_quotations_apart(starts: list[int], masked: str, all_speech: bool) -> list[int]:
    """A quotation of several sentences is set apart, so that its marks lie at sentences' edges.

    With `all_speech`, so is one quoted sentence: the Chinese models lose track of its marks.
    Without, it stays with the words that go on after it: "Why?" he asked.
    """
    cuts = set(starts)
    for opener, closer in quotations(masked):
        if opener is None or closer is None:
            continue
        following = masked[closer + 1 : closer + 4].lstrip()
        is_several = bisect_right(starts, opener) < bisect_left(starts, closer)
        if is_several or (all_speech and _is_speech(masked, opener, closer)):
            cuts.add(opener)
            if following[:1].isalpha():
                cuts.add(closer + 1)
        elif following[:1].islower():
            cuts -= {closer + 1, closer + 2}
    return sorted(cuts - {0})


def _is_speech(text: str, opener: int, closer: int) -> bool:
    before = text[max(opener - 3, 0) : opener].rstrip()[-1:]
    return is_quote(text[opener]) and text[closer - 1] in _SPEECH_END and before in _BEFORE_SPEECH
