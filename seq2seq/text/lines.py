"""Telling a paragraph that was wrapped in mid-sentence from a list of lines."""

import unicodedata

import regex

LIST_MARKER = regex.compile(r"\s*(?:[-*•–—>#]+|\d{1,3}[.)])\s+")
_SENTENCE_END = regex.compile(r"[.!?:。！？：…][\"'”’»)）]*$")

# A line this wide, and nearly as wide as the widest, was probably ended by the page's margin.
_FULL_LINE_COLUMNS = 36
_FULL_LINE_SHARE = 0.75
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
    parts = []
    for line, following, ended, width in zip(lines, lines[1:], ends, widths, strict=False):
        body, continues = line.rstrip(), following.lstrip()[:1].islower()
        if ended or LIST_MARKER.match(following):
            parts.append(line + "\n")
        elif continues and regex.search(r"\p{Ll}-$", body):
            parts.append(body[:-1])
        elif width >= full or (continues and len(body.split()) >= _CLAUSE_WORDS):
            parts.append(body + " ")
        else:
            parts.append(line + "\n")
    return "".join(parts) + lines[-1]


def _columns(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)
