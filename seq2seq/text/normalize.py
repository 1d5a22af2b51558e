"""One spelling for text that means the same, in training and in use alike."""

import re
import unicodedata
from functools import cache

import opencc
import regex

_PLAIN_QUOTES = str.maketrans("‘’‚‛´ʼ“”„‟", "''''''\"\"\"\"")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cs}[\p{Cc}--\s]]", regex.V1)
_NARROW = {
    ord(letter): unicodedata.normalize("NFKC", letter)
    for letter in map(chr, (0xA0, 0x2009, 0x202F, 0x3000, *range(0xFF10, 0xFF5B)))
    if letter.isalnum() or letter.isspace()
}
_WIDE = re.compile(f"[{''.join(map(chr, _NARROW))}]")

_CJK = r"[\p{Han}，。：；？！（）、《》「」]"
_FULL_WIDTH = str.maketrans(",:;?!()", "，：；？！（）")
_NARROW_MARK = regex.compile(r"[;?!()]|(?<!\d)[,:]|[,:](?!\d)")
_NARROW_STOP = regex.compile(r"(?<=\p{Han}) ?\.(?![.\dA-Za-z])")
_SPACE_BY_CJK = regex.compile(rf"(?<={_CJK}) | (?={_CJK})")
_LATIN_AFTER_CJK = regex.compile(rf"(?<={_CJK})(?=\p{{Latin}})")

_ELISION = regex.compile(r"\b([cdjlmnst]|\w*qu|aujourd) ?' ?(?=\w)", regex.IGNORECASE)
# Not the colon of 10:30 or of http://, nor the second mark of ?!
_HIGH_MARK = regex.compile(r"(?<=[^\s?!:;(]) ?([?!;»]|:(?![\d/]))")
_ANY_HIGH_MARK = re.compile("[?!;:«»]")
_OPENING_QUOTE = regex.compile(r"« ?")

_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")


def plain(text: str) -> str:
    """NFKC, straight quotes, nothing invisible, single spaces."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_PLAIN_QUOTES))
    return " ".join(text.split())


def narrow(text: str) -> str:
    """Full-width letters and digits, and odd spaces, in ASCII. Every character keeps its place."""
    return text if text.isascii() or not _WIDE.search(text) else text.translate(_NARROW)


def normalize(text: str, language: str | None) -> str:
    """The text as a model of this language reads it."""
    text = plain(text)
    if language == "zh":
        text = _NARROW_MARK.sub(lambda mark: mark[0].translate(_FULL_WIDTH), _simplify(text))
        text = tidy_spaces(_NARROW_STOP.sub("。", text), language)
        # With a space before it, a Latin name splits into the same tokens as in English,
        # so the model can learn to copy it.
        return _LATIN_AFTER_CJK.sub(" ", text)
    return tidy_spaces(text, language)


def tidy_spaces(text: str, language: str | None) -> str:
    """The language's spacing. Only white space changes, so tokens keep their characters."""
    text = " ".join(text.split())
    if language == "zh":
        return _SPACE_BY_CJK.sub("", text)
    if language == "fr":
        if " '" in text or "' " in text:
            text = _ELISION.sub(r"\1'", text)
        if not _ANY_HIGH_MARK.search(text):
            return text
        text = _HIGH_MARK.sub(r" \1", text)
        return _OPENING_QUOTE.sub("« ", text).rstrip()
    return text


def sentence_case(text: str) -> str:
    """`DID I WIN?` -> `Did I win?`"""
    lower = regex.sub(r"\bi\b", "I", text.lower())
    return regex.sub(r"\p{L}", lambda letter: letter[0].upper(), lower, count=1)


def is_chinese(texts: list[str]) -> bool:
    """Whether most of these hold Han characters, without the kana of Japanese."""
    count = sum(bool(_HAN.search(text)) and not _KANA.search(text) for text in texts)
    return count * 2 > len(texts)


def _simplify(text: str) -> str:
    # Taiwan's table knows more forms, but it would damage text that is already simplified.
    if _converter("t2s").convert(text) != text:
        text = "么".join(_converter("tw2s").convert(part) for part in text.split("么"))
    return text.replace("妳", "你")


@cache
def _converter(name: str) -> opencc.OpenCC:
    return opencc.OpenCC(name)
