"""Text in another script than the model's source language."""

from collections.abc import Iterator

import regex

from seq2seq.text.rules.draft import Claim

_LATIN_LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt")
_OWN_LETTER = {"zh": regex.compile(r"\p{Han}")} | dict.fromkeys(
    _LATIN_LANGUAGES, regex.compile(r"\p{Latin}")
)
_NOT_LATIN = regex.compile(r"(?:[\p{L}--[\p{Latin}\p{Common}]]\p{M}*)+", regex.V1)
_NOR_HAN = regex.compile(r"(?:[\p{L}--[\p{Latin}\p{Common}\p{Han}]]\p{M}*)+", regex.V1)
_FOREIGN_WORD = {"zh": _NOR_HAN} | dict.fromkeys(_LATIN_LANGUAGES, _NOT_LATIN)


def is_foreign(text: str, language: str | None) -> bool:
    """Whether the text is mostly in a script that the language does not use."""
    if language not in _OWN_LETTER:
        return False
    if not _OWN_LETTER[language].search(text):
        return True
    foreign = sum(word.end - word.start for word in foreign_words(text, language))
    return foreign > 0 and foreign > len(_OWN_LETTER[language].findall(text))


def foreign_words(text: str, language: str | None) -> Iterator[Claim]:
    if language in _FOREIGN_WORD and not text.isascii():
        yield from (Claim(*word.span(), "name") for word in _FOREIGN_WORD[language].finditer(text))
