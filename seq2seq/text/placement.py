"""Where each mark goes in a translation: exactly at the edges, and beside its words inside."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import regex

from seq2seq.text.alignment import FINAL_MARKS, Alignment
from seq2seq.text.codec import Span
from seq2seq.text.editing import Edit
from seq2seq.text.rules.marks import CLOSER_OF, EMOJI, TAG
from seq2seq.text.source import Mark, Source

_WORD = regex.compile(r"[[\p{L}\d]--\p{Han}]+|\S", regex.V1)
_CHINESE_MARKS = str.maketrans("()!?", "（）！？")
_WESTERN_MARKS = str.maketrans("（）「」『』！？", "()“”‘’!?")
_LEFT_OPEN = regex.compile(r"(?<=\w)(?: (?:the|an?|of|in|on|at|to|for|with|from|is|was))++$")
_AFTER_AN_ARTICLE = regex.compile(r"((?i:the|an?)) [\w-]+")
_OF_A_WORD = ("™", "®")  # a footnote's mark at the end is the whole sentence's
_QUOTES = {"zh": ("“", "”"), "fr": ("« ", " »")}


def needs_alignment(source: Source) -> bool:
    return bool(source.marks) and any(phrase for _, phrase, _ in _anchors(source))


def place_marks(source: Source, alignment: Alignment, language: str | None) -> Iterator[Edit]:
    text = alignment.text
    length, _ = _lengths(source.text)
    found: dict[Span, Span] = {}
    for mark, phrase, opens in _anchors(source):
        if phrase:
            if phrase not in found:
                found[phrase] = _with_an_end(alignment.find(*phrase), text, language)
            place = found[phrase][0 if opens else 1]
            # The translation has its own spaces around the phrase.
            if opens or not mark.space_before:
                mark = mark._replace(space_before=False, space_after=False)
        elif mark.place == 0:
            place = 0
        else:
            is_last = mark.place >= length or EMOJI.match(mark.text)
            place = len(text if is_last else text.rstrip(FINAL_MARKS))
            if EMOJI.match(mark.text):
                mark = mark._replace(space_before=language != "zh")
        written = _spelt(mark.text, opens if phrase else place == 0, language)
        yield _insertion(mark._replace(text=written), place)


def _with_an_end(phrase: Span, text: str, language: str | None) -> Span:
    """Attention rests on a noun while the small words around it are written, too."""
    start, end = phrase
    if language == "en" and (left_open := _LEFT_OPEN.search(text, start, end)):
        return start, left_open.start()
    if language == "en" and (noun := _AFTER_AN_ARTICLE.match(text, start)) and end <= noun.end(1):
        return start, noun.end()
    return phrase


def _spelt(mark: str, opens: bool, language: str | None) -> str:
    """Quotes, brackets and the like, as this language writes them."""
    if language in _QUOTES and mark in '"“”':
        return _QUOTES[language][not opens if mark == '"' else mark == "”"]
    if len(mark) > 1 and mark.strip("!?！？"):
        return mark
    return mark.translate(_CHINESE_MARKS if language == "zh" else _WESTERN_MARKS)


def keep_marks(marks: Sequence[Mark], text: str) -> Iterator[Edit]:
    """Puts marks back into the very text that they came off."""
    starts = [place for place, letter in enumerate(text) if not letter.isspace()]
    for mark in marks:
        if mark.place == 0 or (mark.space_before and mark.place < len(starts)):
            yield _insertion(mark, starts[mark.place] if starts else 0)
        else:
            yield _insertion(mark, starts[min(mark.place, len(starts)) - 1] + 1 if starts else 0)


def _insertion(mark: Mark, place: int) -> Edit:
    return Edit(place, place, mark.text, mark.space_before, mark.space_after)


def _lengths(text: str) -> tuple[int, int]:
    """Without spaces: with and without the final punctuation."""
    letters = text.replace(" ", "")
    return len(letters), len(letters.rstrip(FINAL_MARKS))


def _anchors(source: Source) -> Iterator[tuple[Mark, Span | None, bool]]:
    """Each mark, the phrase that it goes with unless it is at an edge, and whether it opens it."""
    partners, (_, body) = _partners(source.marks), _lengths(source.text)
    word_ends = list(accumulate(len(word) for word in _WORD.findall(source.text)))
    for index, mark in enumerate(source.marks):
        start, end = sorted((mark.place, source.marks[partners.get(index, index)].place))
        if start < min(end, body) and (start > 0 or end < body):
            yield mark, (start, min(end, body)), mark.place == start
        elif not 0 < mark.place < body + (mark.text in _OF_A_WORD) or EMOJI.match(mark.text):
            yield mark, None, False
        elif (mark.space_before and not mark.space_after) or mark.text in CLOSER_OF:
            following = bisect_right(word_ends, mark.place)
            yield mark, (mark.place, word_ends[min(following, len(word_ends) - 1)]), True
        else:
            previous = bisect_left(word_ends, mark.place)
            yield mark, (word_ends[previous - 1] if previous else 0, mark.place), False


def _partners(marks: Sequence[Mark]) -> dict[int, int]:
    """The index of the other half, for each mark that is one of a pair."""
    waiting: dict[str, list[int]] = {}
    partners: dict[int, int] = {}
    for index, mark in enumerate(marks):
        tag = TAG.fullmatch(mark.text)
        name = f"<{tag['closes']}{tag['name']}" if tag else mark.text[:3]
        if waiting.get(name := "]" if name.startswith("]") else name):
            other = waiting[name].pop()
            partners |= {index: other, other: index}
        elif tag or name in CLOSER_OF or name[0] in "*_~":
            closer = f"</{tag['name']}" if tag else CLOSER_OF.get(name, name)
            waiting.setdefault(closer, []).append(index)
    return partners
