"""What cells hold: sentences or ids, and in which language."""

from collections.abc import Iterable, Sequence

import regex

from seq2seq.corpus.names import script_of

_LETTER = regex.compile(r"\p{L}")
_NOT_TEXT = regex.compile(
    r"(?=[!-~]*(\d|\w[_./\\]\w\w))[!-~]*[^\W_]$"  # s001, menu.open, clip_a.mp3
    r"|\w+://\S+$|[\d\s:./,+-]+([AP]M|UTC|GMT)$"
    r"|CC[- ]BY\b|.*\bAttribution:",
    regex.ASCII,
)
_FINAL_MARK = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\" ]*$")
_ENGLISH_WORD = regex.compile(
    r"\b(I|(?i:the|you|your|and|that|this|what|have|are|is|with|it|she|they|not|his|from|would"
    r"|there|don['’]t))\b"
)
# Unicode has no property for the ISO 15924 codes that stand for a mixture or a style.
_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hiragana Katakana", "Kore": "Hangul Han"}


def mostly(answers: Iterable[object]) -> bool:
    votes = list(map(bool, answers))
    return sum(votes) * 2 > len(votes)


def is_text(cell: str) -> bool:
    """Not a number, a date, an id, an address or Tatoeba's attribution."""
    return bool(_LETTER.search(cell)) and not _NOT_TEXT.match(cell)


def are_sentences(texts: Iterable[str]) -> bool:
    return mostly(map(_FINAL_MARK.search, texts))


def in_script_of(texts: Sequence[str], language: str) -> bool:
    script = script_of(language)
    if not script:
        return True
    classes = "".join(rf"\p{{{name}}}" for name in _SCRIPTS.get(script, script).split())
    letter = regex.compile(f"[{classes}]")
    lettered = [text for text in texts if _LETTER.search(text)]
    if not lettered:
        return True
    if script != "Latn":  # names and terms in Latin letters turn up in every language
        return mostly(letter.search(text) for text in lettered)
    return mostly(len(letter.findall(text)) * 2 > len(_LETTER.findall(text)) for text in lettered)


def english_share(texts: Sequence[str]) -> float:
    """The share of texts that hold one of the commonest English words."""
    return sum(bool(_ENGLISH_WORD.search(text)) for text in texts) / (len(texts) or 1)
