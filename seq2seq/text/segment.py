"""Cutting a text into the sentences that the model reads and the rest, which passes through."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex
import sentencex

from seq2seq.text.lines import LIST_MARKER, unwrap
from seq2seq.text.normalize import plain
from seq2seq.text.verbatim import has_words, replace_addresses

_PICTURE = r"(?:[\p{Extended_Pictographic}--[©®™‼⁉]]|\p{Regional_Indicator}|[#*\d]\uFE0F?\u20E3)"
_JOINER = r"[\u200D\uFE0F\p{Emoji_Modifier}\U000E0020-\U000E007F]"
_EMOJI = regex.compile(rf"({_PICTURE}(?: ?{_PICTURE}|{_JOINER})*)", regex.V1)
_CONTINUES = regex.compile(r"\s*[\p{Ll},.!?;:，。！？]")
_HAS_WORD_END = regex.compile(r"[\p{L}\d,，]\s*$", regex.REVERSE)
# The best place to cut a run-on comes first.
_CUTS = [
    regex.compile(pattern)
    for pattern in (
        r"[;:]\s+|[；：]",
        r",\s+|，|\s[-–—]+\s",
        r"\s(?=(?:and|but|because|so|then|while|when|which)\s)",
        r"\s+|、",
    )
]


@dataclass(frozen=True)
class Segment:
    """`gap` is the white space before `text`."""

    gap: str
    text: str
    is_sentence: bool


def segment(text: str, language: str | None, fits: Callable[[str], bool]) -> list[Segment]:
    """`fits` says whether the model can take a sentence whole."""
    segments, gap = [], ""
    for line in unwrap(text).splitlines(keepends=True):
        for piece, translatable in _pieces(line, language, fits):
            body = piece.strip()
            if body:
                gap += piece[: len(piece) - len(piece.lstrip())]
                segments.append(Segment(gap, body, translatable and has_words(body)))
                gap = piece[len(piece.rstrip()) :]
            else:
                gap += piece
    return [*segments, Segment(gap, "", False)]


def respace(segments: list[Segment], language: str | None) -> list[Segment]:
    """The same segments, with the gap that this language leaves between sentences on a line."""
    gap = "" if language == "zh" else " "
    return segments[:1] + [
        Segment(gap, item.text, True)
        if before.is_sentence and item.is_sentence and len(f"<{item.gap}>".splitlines()) == 1
        else item
        for before, item in pairwise(segments)
    ]


def _pieces(
    line: str, language: str | None, fits: Callable[[str], bool]
) -> Iterator[tuple[str, bool]]:
    """Pieces of a line, with their white space, each with whether the model may read it."""
    marker = LIST_MARKER.match(line)
    if marker:
        yield marker[0], False
        line = line[marker.end() :]
    for stretch, emoji in _between_emoji(line):
        if has_words(stretch):
            for sentence in _sentences(stretch, language):
                yield from ((clause, True) for clause in _clauses(sentence, fits))
        else:
            yield stretch, False
        yield emoji, False


def _between_emoji(line: str) -> Iterator[tuple[str, str]]:
    """Each stretch of text and the emoji after it. One inside a sentence moves to the end."""
    parts = [line] if line.isascii() else _EMOJI.split(line)
    stretch, held = parts[0], ""
    for emoji, following in zip(parts[1::2], parts[2::2], strict=True):
        if _HAS_WORD_END.match(stretch) and _CONTINUES.match(following):
            space = " " if following[0].isalpha() else ""
            stretch, held = stretch.rstrip() + space + following, held + emoji
        else:
            yield stretch, held + emoji
            stretch, held = following, ""
    body = stretch.rstrip()
    yield body, (" " + held if held else "") + stretch[len(body) :]


def _sentences(text: str, language: str | None) -> Iterator[str]:
    """The splitter reads a twin of the text, letter for letter, and the text itself is cut."""
    # An address's dots end nothing, and spelling must not move a boundary.
    twin = replace_addresses(text, lambda address: "x" * len(address[0]))
    if not (twin.isascii() and twin.isprintable()):
        twin = "".join(plain(letter)[-1:] or " " for letter in twin)
    if language == "zh":
        twin = twin.replace("?", "？").replace("!", "！")
    found = sentencex.get_sentence_boundaries(language or "en", twin)
    cuts = [0, *(sentence["start_index"] for sentence in found[1:]), len(text)]
    return (text[start:end] for start, end in pairwise(cuts))


def _clauses(sentence: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """The sentence, halved at its best boundary until each part fits."""
    if len(sentence) < 2 or fits(sentence):
        yield sentence
        return
    middle, margin = len(sentence) // 2, max(1, len(sentence) // 6)
    cut = middle
    for pattern in _CUTS:
        places = [found.end() for found in pattern.finditer(sentence)]
        edge = 1 if pattern is _CUTS[-1] else margin
        places = [place for place in places if edge <= place <= len(sentence) - edge]
        if places:
            cut = min(places, key=lambda place: abs(place - middle))
            break
    yield from _clauses(sentence[:cut], fits)
    yield from _clauses(sentence[cut:], fits)
