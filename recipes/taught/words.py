"""Words: alone, in capitals, as a label, and left in English inside Chinese."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from recipes.phrases import in_language
from seq2seq.corpus.pairs import Pair

_WORD = re.compile(r"\b[a-z]+\b(?!')")
_LABELS = Path(__file__).with_name("labels.tsv")
# The text rules leave these in capitals, since each is an acronym too.
_AMBIGUOUS = re.compile(r"\b(?:us|it|who|am|led|sat|act|pin|map)\b(?!')")
_COMMON = 3  # sentences that bear a sense out
_COPIES = 4


class Dictionary:
    """English words and their senses in one other language."""

    def __init__(self, entries: Sequence[Pair]) -> None:
        self.entries = entries
        self.senses = defaultdict(list)
        for word, sense in entries:
            self.senses[word].append(sense)

    def matches(self, pair: Pair) -> Iterator[tuple[re.Match[str], str]]:
        """Each word of the English, with a sense that the translation holds just once."""
        for word in _WORD.finditer(pair[0]):
            for sense in self.senses.get(word[0], ()):
                if len(sense) > 1 and pair[1].count(sense) == 1:
                    yield word, sense

    def best_senses(self, sentences: Sequence[Pair], into_english: bool) -> list[Pair]:
        """One entry a word: the one that most sentences bear out. A common word comes oftener."""
        support = Counter(
            (word, sense)
            for english, other in sentences
            for word in _WORD.findall(english.lower())
            for sense in self.senses.get(word, ())
            if sense in other
        )
        best = {pair[into_english]: pair for pair in sorted(self.entries, key=support.__getitem__)}
        copies = {pair: _COPIES if support[pair] >= _COMMON else 1 for pair in best.values()}
        return list(Counter(copies).elements())


def code_switched(rows: Sequence[Pair], dictionary: Dictionary, random: Random) -> Iterator[Pair]:
    """The Chinese with one of its words in English, as people type it."""
    for pair in rows:
        if found := [match for match in dictionary.matches(pair) if len(match[0][0]) > 3]:
            word, sense = random.choice(found)
            yield pair[0], pair[1].replace(sense, word[0])


def with_capitals(rows: Sequence[Pair], random: Random) -> Iterator[Pair]:
    """The English with one word in capitals, and the translation as it was."""
    for english, other in rows:
        if words := list(_AMBIGUOUS.finditer(english)) or list(_WORD.finditer(english)):
            word = random.choice(words)
            yield english[: word.start()] + word[0].upper() + english[word.end() :], other


def with_labels(rows: Sequence[Pair], language: str, random: Random) -> Iterator[Pair]:
    labels = in_language(_LABELS, language)
    for english, other in rows:
        first, second = random.choice(labels)
        if random.random() < 0.5 and re.match(r"(?!Tom|Mary)[A-Z][a-z]", english):
            english, other = english[0].lower() + english[1:], other[0].lower() + other[1:]
        yield f"{first} {english}", f"{second} {other}"
