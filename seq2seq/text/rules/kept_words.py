"""Words that pass into a translation as they are, and that a model may drop or garble."""

import re
from collections.abc import Iterator

from seq2seq.text import english
from seq2seq.text.rules.draft import Claim

_CAPITALIZED = re.compile(r"(?<![\w'’-])[A-Z][a-z]{2,}+(?![\w-])")
# With a vowel, since `xswl` is the initials of Chinese words.
_AMONG_CHINESE = re.compile(
    r"(?<![A-Za-zÀ-ÿ])(?=(?i:[a-z]*[aeiou]))[A-Za-z][a-z]{2,}+(?![A-Za-zÀ-ÿ])"
)
# The first word has a capital anyway, so there an ending is all that tells a rare word from a name.
_ORDINARY_ENDING = re.compile(r"(?:ing|ed|ly|ion|ness|ment|ity|ism|ics|ogy|ize|ive|ous|ers)$")


def kept_words(
    text: str, source: str | None, target: str | None, untaught: bool = False
) -> Iterator[Claim]:
    """English words in a Chinese sentence, and rare names in an English one.

    Only a model that was never taught to copy loses a name on the way into French.
    """
    if (source, target) == ("zh", "en"):
        yield from (Claim(*word.span(), "name") for word in _AMONG_CHINESE.finditer(text))
    elif source == "en" and (target == "zh" or (target == "fr" and untaught)):
        names = (word for word in _CAPITALIZED.finditer(text) if _is_rare_name(word))
        yield from (Claim(*name.span(), "name") for name in names)


def _is_rare_name(found: re.Match[str]) -> bool:
    word = found[0]
    if english.usual_spelling(word) or english.usual_spelling(word.removesuffix("s")):
        return False
    is_first = not any(map(str.isalnum, found.string[: found.start()]))
    return not (word.lower() in english.OPENERS or (is_first and _ORDINARY_ENDING.search(word)))
