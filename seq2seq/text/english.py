"""Which English words are ordinary ones, which are names, and which are acronyms."""

from functools import cache
from pathlib import Path

WORD_LIST = Path(__file__).with_name("english_words.txt")

_PRONOUNS = "i you he she it we they this that these those there who what why how when where"
_LINKS = """the a an my your his its our their and or but if because as than of to in at by for
from with into about is are was were"""
# Words that often open a sentence and are never a surname.
OPENERS = frozenset(f"{_PRONOUNS} {_LINKS} her so then now please let did does".split())
# Words that call for another after them.
UNFINISHED = frozenset(_LINKS.split())


def usual_spelling(word: str) -> str | None:
    """`NEVER` -> `never`, `PARIS` -> `Paris`, `nasa` -> `NASA`; None for a rare word."""
    return _spellings().get(word.lower())


def is_ordinary(word: str) -> bool:
    """Whether the word has a capital only at the start of a sentence."""
    return word.lower() in OPENERS or (usual_spelling(word) or "").islower()


@cache
def _spellings() -> dict[str, str]:
    lines = WORD_LIST.read_text(encoding="utf-8").splitlines()
    return {word.lower(): word for word in lines if not word.startswith("#")}
