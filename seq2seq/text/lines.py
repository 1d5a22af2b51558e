"""Telling a paragraph that was wrapped in mid-sentence from a list of lines."""

import unicodedata

import regex

from seq2seq.text import english
from seq2seq.text.normalize import is_chinese

LIST_MARKER = regex.compile(r"\s*(?:[-*•–—>#]+|\d{1,3}[.)])\s+")
_SENTENCE_END = regex.compile(r"[.!?:。！？：…][\"'”’»)）]*$")
_FIRST_WORDS = regex.compile(r"\s*+([A-Z][a-z]*+)(?: ([A-Za-z]++))?")

# A line this wide, and nearly as wide as the widest, was probably ended by the page's margin.
_FULL_LINE_COLUMNS = 36
_FULL_LINE_SHARE = 0.75
_FULL_CHINESE_SHARE = 0.9
_CLAUSE_WORDS = 4


def unwrap(text: str) -> str:
    """Removes the line breaks that fall inside a sentence, and keeps the others."""
    if "\n" not in text:
        return text
    paragraphs: list[list[str]] = [[]]
    for line in text.split("\n"):
        if not line.strip():
            paragraphs += [[line], []]
        else:
            paragraphs[-1].append(line)
    return "\n".join(_unwrap_paragraph(lines) for lines in paragraphs if lines)


def _unwrap_paragraph(lines: list[str]) -> str:
    ends = [bool(_SENTENCE_END.search(line.rstrip())) for line in lines]
    if not any(regex.search(r"[.!?。！？]", line) for line in lines):
        return "\n".join(lines)  # not prose
    widths = [_columns(line.strip()) for line in lines]
    full = max(_FULL_LINE_COLUMNS, _FULL_LINE_SHARE * max(widths))
    if _is_list(lines, ends, widths):
        return "\n".join(lines)
    parts = []
    for line, following, ended, width in zip(lines, lines[1:], ends, widths, strict=False):
        body, continues = line.rstrip(), following.lstrip()[:1].islower()
        if ended or LIST_MARKER.match(following) or _starts_anew(body, following):
            parts.append(line + "\n")
        elif continues and regex.search(r"\p{Ll}-$", body):
            parts.append(body[:-1])
        elif width >= full or (continues and len(body.split()) >= _CLAUSE_WORDS):
            parts.append(body + " ")
        else:
            parts.append(line + "\n")
    return "".join(parts) + lines[-1]


def _is_list(lines: list[str], ends: list[bool], widths: list[int]) -> bool:
    """Whether the lines that have no final mark are all items, as some of them surely are."""
    open_lines = [index for index, ended in enumerate(ends[:-1]) if not ended]
    if is_chinese(lines):  # it has no capitals, but wraps at any character, so lines are even
        shortest = min((widths[index] for index in open_lines), default=0)
        return shortest < _FULL_CHINESE_SHARE * max(widths) and not any(
            "。" in lines[index] or lines[index].rstrip().endswith(("，", "、"))
            for index in open_lines
        )
    breaks = [(lines[index].rstrip(), lines[index + 1]) for index in open_lines]
    if any(following.lstrip()[0].islower() or _is_unfinished(line) for line, following in breaks):
        return False
    return any(_starts_anew(line, following) for line, following in breaks)


def _starts_anew(line: str, following: str) -> bool:
    """An ordinary word has a capital only at the start of a sentence, or in a title."""
    first = _FIRST_WORDS.match(following)
    return bool(
        first
        and first[1] != "I"
        and english.is_ordinary(first[1])
        and not _is_unfinished(line)
        and (first[1].lower() in english.OPENERS or not _is_in_a_name(line, first))
    )


def _is_in_a_name(line: str, first: regex.Match[str]) -> bool:
    """As `United` and `Kingdom` are, across a line break. `Tom` and `Pay the` are not."""
    last = line.rsplit(maxsplit=1)[-1]
    return last.istitle() and (first[2] or "").lower() not in english.OPENERS


def _is_unfinished(line: str) -> bool:
    return line.endswith((",", ";", "-")) or line.rsplit(maxsplit=1)[-1] in english.UNFINISHED


def _columns(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)
