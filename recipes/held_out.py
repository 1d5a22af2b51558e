"""The validation and test sets, and what keeps them apart from training."""

import re
from collections.abc import Iterable
from pathlib import Path

from recipes import pairs
from recipes.checks import first_sentences
from recipes.corpora import ensure
from recipes.phrases import phrasebook
from seq2seq.corpus.pairs import Pair
from seq2seq.text.normalize import normalize

VALIDATION = "Tatoeba validation"
SETS = {
    "fr": {
        VALIDATION: "tatoeba.en-fr.valid.tsv",
        "Tatoeba test": "tatoeba.en-fr.test.tsv",
        "NTREX (news)": "ntrex.en-fr.tsv",
        "CoCoA-MT (chat)": "cocoa.en-fr.tsv",
    },
    "zh": {
        VALIDATION: "tatoeba.en-zh.valid.tsv",
        "FLORES validation (prose)": "flores.en-zh.tsv",
        "Tatoeba test": "tatoeba.en-zh.test.tsv",
        "NTREX (news)": "ntrex.en-zh.tsv",
    },
}
_NOT_LETTERS = re.compile(r"[\W_]+")


def key(text: str) -> str:
    """What is left of a sentence without its case, spaces and marks."""
    return _NOT_LETTERS.sub("", text.lower())


def keys(rows: Iterable[Pair]) -> set[str]:
    return {key(side) for pair in rows for side in pair}


def is_apart(pair: Pair, others: set[str]) -> bool:
    """Whether neither side is among the keys of the other sentences."""
    return key(pair[0]) not in others and key(pair[1]) not in others


def read_set(data: Path, language: str, title: str) -> list[Pair]:
    """English first. What the phrasebook contains is trained on, so it is not held out."""
    taught = keys(phrasebook("fr") + phrasebook("zh"))
    rows = pairs.read(ensure(data, SETS[language][title]))
    return [pair for pair in rows if is_apart(pair, taught)]


def forbidden(data: Path) -> set[str]:
    """The keys of the first sentences, and of both sides of every held-out pair."""
    return {*map(key, first_sentences.sources())} | keys(
        pair
        for language, sets in SETS.items()
        for title in sets
        for english, other in read_set(data, language, title)
        for pair in ((english, other), (english, normalize(other, language)))
    )
