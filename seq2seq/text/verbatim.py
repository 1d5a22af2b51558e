"""What must arrive unchanged: addresses, numbers, and words in another script."""

import re
from collections.abc import Callable

import regex

_ADDRESS_CHARACTER = r"[^\s<>\"“”\p{Han}，。；！？、（）]"
_ADDRESS = regex.compile(
    rf"(?i:https?://|(?<![\w.])www\.){_ADDRESS_CHARACTER}*(?:(?![.,;:!?)\]'’]){_ADDRESS_CHARACTER})"
    r"|(?<![A-Za-z\d._%+-])[A-Za-z\d._%+-]{1,64}+@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+"
    r"|(?<![A-Za-z\d.-])(?:[A-Za-z\d-]{1,63}+\.){1,5}(?:com|org|net|edu|gov|io|cn|fr|ai)"
    r"(?![A-Za-z\d])(?:/[\w/%#=&?~+-]*(?:\.\w+)?)?"
)
_ADDRESS_SIGN = re.compile(r"://|\.\S")  # in every address, and far quicker to look for
_LETTER = regex.compile(r"\p{L}")
_NOT_LATIN = r"(?:[\p{L}--[\p{Latin}\p{Common}]]\p{M}*)"
_NEITHER_LATIN_NOR_HAN = r"(?:[\p{L}--[\p{Latin}\p{Common}\p{Han}]]\p{M}*)"
_LATIN_LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt")
_OWN_LETTER = {"zh": regex.compile(r"\p{Han}")} | dict.fromkeys(
    _LATIN_LANGUAGES, regex.compile(r"\p{Latin}")
)
_FOREIGN_WORD = {"zh": regex.compile(_NEITHER_LATIN_NOR_HAN + "+", regex.V1)} | dict.fromkeys(
    _LATIN_LANGUAGES, regex.compile(_NOT_LATIN + "+", regex.V1)
)
_NUMBER = regex.compile(r"\d+(?:[.,]\d+)*")

# Names that the models copy as they are. One takes each address's place while the model reads.
STAND_INS = ("Zed", "Kix", "Vox", "Yul", "Oz", "Jax", "Bix", "Wex")


def replace_addresses(text: str, replacement: "str | Callable[[regex.Match[str]], str]") -> str:
    return _ADDRESS.sub(replacement, text) if _ADDRESS_SIGN.search(text) else text


def has_words(text: str) -> bool:
    return bool(_LETTER.search(replace_addresses(text, "")))


def is_foreign(sentence: str, language: str | None) -> bool:
    """Whether the sentence is mostly in a script that the language does not use."""
    if language not in _OWN_LETTER:
        return False
    sentence = replace_addresses(sentence, "")
    if not _OWN_LETTER[language].search(sentence):
        return True
    if sentence.isascii():
        return False
    foreign = sum(map(len, _FOREIGN_WORD[language].findall(sentence)))
    return foreign > len(_OWN_LETTER[language].findall(sentence))


def hide(sentence: str, language: str | None) -> tuple[str, dict[str, str]]:
    """The sentence with stand-ins for what the model would mangle, and what each stands for."""
    hidden: dict[str, str] = {}
    lower = sentence.lower()

    def stand_in(found: regex.Match[str]) -> str:
        free = (name for name in STAND_INS if name not in hidden and name.lower() not in lower)
        name = next(free, f"X{len(hidden)}x")
        hidden[name] = found[0]
        return name

    sentence = replace_addresses(sentence, stand_in)
    if language in _FOREIGN_WORD and not sentence.isascii():
        sentence = _FOREIGN_WORD[language].sub(stand_in, sentence)
    return sentence, hidden


def restore(
    text: str, hidden: dict[str, str], spans: list[tuple[int, int]]
) -> tuple[str, list[tuple[int, int]]]:
    """Puts the originals back, at the end if the model lost a stand-in, and moves the spans."""
    # In another case it counts only as a whole word: "Oz" is not in "frozen".
    places = {
        name: regex.search(rf"{name}|(?<!\p{{Latin}})(?i:{name})(?!\p{{Latin}})", text)
        for name in hidden
    }
    lost = [hidden[name] for name, found in places.items() if not found]
    kept = sorted((found.span(), hidden[name]) for name, found in places.items() if found)
    for (start, end), word in reversed(kept):
        original = _set_apart(word, text[start - 1 : start], text[end : end + 1])
        text = text[:start] + original + text[end:]
        growth = len(original) - (end - start)
        # The stand-in's first token takes the whole original.
        spans = [
            (
                left if left <= start else max(left, end) + growth,
                right if right <= start else max(right, end) + growth,
            )
            for left, right in spans
        ]
    return " ".join([text, *lost]), spans


def _set_apart(original: str, before: str, after: str) -> str:
    """A letter that the model wrote right beside an address would become part of it."""
    if not _ADDRESS.fullmatch(original):
        return original
    left, right = (" " * (side.isascii() and side.isalnum()) for side in (before, after))
    return left + original + right


def lost_numbers(source: str, translation: str) -> list[str]:
    """The source's numbers that the translation lacks, whatever separators it writes."""
    numbers = _NUMBER.findall(source)
    if not numbers:
        return []
    regrouped = regex.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", translation)
    found = {_digits(number) for number in _NUMBER.findall(f"{translation} | {regrouped}")}
    return [number for number in numbers if _digits(number) not in found]


def _digits(number: str) -> str:
    return number.replace(",", "").replace(".", "")
