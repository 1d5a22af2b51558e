"""Cutting a text into the sentences that the model reads and the rest, which passes through."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from seq2seq.text.boundaries import Languages, sentence_starts
from seq2seq.text.clauses import clauses
from seq2seq.text.lines import LIST_MARKER, unwrap
from seq2seq.text.numerals import chinese_value
from seq2seq.text.rules.apply import without_non_words
from seq2seq.text.rules.chat import is_a_verb
from seq2seq.text.rules.draft import Draft, has_words
from seq2seq.text.rules.marks import EMOJI, is_quote

_SEPARATOR = re.compile(r"[|｜•→←↔⇒➔➜]+|[-=]{1,2}>|</?(?:br|hr|li|t[dhr]|h[1-6]|p|div)\b[^<>]*>")
_NUMBERED = re.compile(r"\s*+[（(①-⑳\d]")
_CHINESE_MARKER = re.compile(r"(（?)([0-9一二三四五六七八九十]{1,2})([.．、）])")
_CONTINUES = re.compile(r"\s*+[a-zà-ÿ,.!?;:，。！？]")
_LABEL = re.compile(r"\s*+(?:【[^【】]{1,20}】|\[[^\W\d][^\[\]]{1,20}\](?= [A-Z]|[\u4e00-\u9fff]))")


@dataclass(frozen=True)
class Segment:
    """`gap` is the white space before `text`."""

    gap: str
    text: str
    is_sentence: bool


def segment(text: str, languages: Languages, fits: Callable[[str], bool]) -> list[Segment]:
    """`fits` says whether the model can take a sentence whole."""
    segments, gap = [], ""
    for line in unwrap(text).splitlines(keepends=True):
        for piece, is_sentence in _pieces(line, languages, fits):
            body = piece.strip()
            if body:
                gap += piece[: len(piece) - len(piece.lstrip())]
                segments.append(Segment(gap, body, is_sentence))
                gap = piece[len(piece.rstrip()) :]
            else:
                gap += piece
    return [*segments, Segment(gap, "", False)]


def sentences_of(segments: list[Segment]) -> list[str]:
    return [part.text for part in segments if part.is_sentence]


def respace(segments: list[Segment], language: str | None) -> list[Segment]:
    """The same segments, with this language's gaps on a line and its way to number a list."""
    if language != "zh":
        segments = list(map(_in_western_style, segments))
    return segments[:1] + [
        Segment(_gap(before, item, language), item.text, item.is_sentence)
        for before, item in pairwise(segments)
    ]


def _gap(before: Segment, item: Segment, language: str | None) -> str:
    if before.is_sentence and item.is_sentence and len(f"<{item.gap}>".splitlines()) == 1:
        return "" if language == "zh" else " "
    if item.gap or language == "zh" or before.is_sentence == item.is_sentence:
        return item.gap
    other = item.text if before.is_sentence else before.text  # Chinese leaves no space beside it
    return " " * bool(EMOJI.match(other) or _NUMBERED.match(other))


def _in_western_style(item: Segment) -> Segment:
    if item.is_sentence or not (marker := _CHINESE_MARKER.fullmatch(item.text)):
        return item
    opener, number, closer = marker.groups()
    value = chinese_value(number) or number
    return replace(item, text="(" * len(opener) + f"{value}" + (")" if closer == "）" else "."))


def _pieces(
    line: str, languages: Languages, fits: Callable[[str], bool]
) -> Iterator[tuple[str, bool]]:
    """Pieces of a line, with their white space, each with whether the model may read it."""
    if marker := LIST_MARKER.match(line):
        yield marker[0], False
        line = line[marker.end() :]
    draft = without_non_words(line)
    for left, right in pairwise([0, *_stretch_edges(draft), len(line)]):
        typed, masked = line[left:right], draft.rest[left:right]
        for start, end in pairwise([0, *sentence_starts(typed, masked, languages), len(typed)]):
            if marker := _NUMBERED.match(typed, start, end) and LIST_MARKER.match(typed, start):
                yield marker[0], False
                start = marker.end()
            sentence = typed[start:end]
            if not has_words(masked[start:end]):
                yield sentence, False
                continue
            if is_quote(typed[end : end + 1]) and sentence.rstrip().endswith((",", "，")):
                # The words before a quotation: after a comma, the model would end the sentence.
                sentence = re.sub(r"[,，](?=\s*$)", ":", sentence)
            yield from ((clause, True) for clause in clauses(sentence, masked[start:end], fits))


def _stretch_edges(draft: Draft) -> Iterator[int]:
    """The edges of what no sentence runs across: a label, a bar, an arrow, most emoji."""
    line, edge = draft.typed, 0
    if not draft.claims:
        return
    for start, end, role, *_ in sorted(draft.claims):
        if role != "mark" or start < edge:
            continue
        if label := _LABEL.match(line, start) if _follows_an_end(draft, start) else None:
            yield from (start, edge := label.end())
        elif _SEPARATOR.fullmatch(line, start, end) or (
            EMOJI.fullmatch(line, start, end)
            and not is_a_verb(line, start)
            and (_follows_an_end(draft, start) or not _CONTINUES.match(line, end))
        ):
            yield from (start, edge := end)


def _follows_an_end(draft: Draft, place: int) -> bool:
    before = draft.rest[max(place - 4, 0) : place].rstrip()[-1:]
    return not (before.isalnum() or before in (",", "，"))
