"""Telling a paragraph that was wrapped in mid-sentence from a list of lines."""

import unicodedata

import regex

from seq2seq.text import english
from seq2seq.text.normalize import is_chinese

LIST_MARKER = regex.compile(
    r"\s*+(?:(?:[-*+•–—>#]++|\d{1,3}[.)]|[a-h]\))\s++"
    r"|(?:[（(]\d{1,2}[)）]|[①-⑳])\s*+(?=[\p{Lu}\p{Han}])"
    r"|(?:\d{1,2}[.．、)）]|[一二三四五六七八九十]{1,2}、|（[一二三四五六七八九十]{1,2}）)"
    r"\s*+(?![一二三四五六七八九十][、月年])(?=\p{Han}))"
)
_SENTENCE_END = regex.compile(r"[.!?:。！？：…][\"'”’»)）]*$")
_FIRST_WORDS = regex.compile(r"\s*+([A-Z][a-z]*+)(?:['’][a-z]++)?(?: ([A-Za-z]++))?")
_LEADS_TO_I = regex.compile(r"th(?:at|ink|ought|en)|wh\w++|how|so|said|know|before|after|until")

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
    is_wrapped = any(line.lstrip()[0].islower() for line in lines[1:])
    space = "" if is_chinese(lines) else " "
    parts = []
    for line, following, ended, width in zip(lines, lines[1:], ends, widths, strict=False):
        body, continues = line.rstrip(), following.lstrip()[:1].islower()
        is_sure = is_wrapped and width >= full  # then a capital is likelier a name's
        if ended or LIST_MARKER.match(following) or _starts_anew(body, following, is_sure):
            parts.append(line + "\n")
        elif continues and regex.search(r"\p{Ll}-$", body):
            parts.append(body[:-1])
        elif width >= full or (continues and len(body.split()) >= _CLAUSE_WORDS):
            parts.append(body + (" " if body[-1].isascii() else space))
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
    if any(following.lstrip()[0].islower() for _, following in breaks):
        return False
    if any(_is_unfinished(line) and not _starts_anew(line, after) for line, after in breaks):
        return False
    return any(_starts_anew(line, after) or _starts_with_i(line, after) for line, after in breaks)


def _starts_anew(line: str, following: str, only_openers: bool = False) -> bool:
    """An ordinary word has a capital only at the start of a sentence, or in a title."""
    first = _FIRST_WORDS.match(following)
    if not first or first[1] == "I" or line.endswith((",", ";", "-")):
        return False
    if first[1].lower() in english.OPENERS:
        return not (_is_unfinished(line) and (first[2] or "").istitle())  # in ⏎ The Times
    is_name = only_openers or _is_unfinished(line) or _is_in_a_name(line, first)
    return english.is_ordinary(first[1]) and not is_name


def _starts_with_i(line: str, following: str) -> bool:
    """`I` has a capital anywhere, so the word before it must decide."""
    first = _FIRST_WORDS.match(following)
    return bool(first and first[1] == "I" and not _LEADS_TO_I.fullmatch(line.split()[-1]))


def _is_in_a_name(line: str, first: regex.Match[str]) -> bool:
    """As `United` and `Kingdom` are, across a line break. `Tom` and `Pay the` are not."""
    last = line.rsplit(maxsplit=1)[-1]
    return last.istitle() and (first[2] or "").lower() not in english.OPENERS


def _is_unfinished(line: str) -> bool:
    return line.endswith((",", ";", "-")) or line.rsplit(maxsplit=1)[-1] in english.UNFINISHED


def _columns(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)
