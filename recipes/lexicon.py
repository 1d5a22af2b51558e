"""Putting dictionary words into sentences: a word seen only alone is not learned in context."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from recipes.pairs import trainable
from seq2seq.corpus.pairs import Pair

# A word's kind is told from the word before it, and for a noun also from what follows.
_SLOTS = {
    "noun": re.compile(
        r"\b(?:[Tt]he|[Aa]n?|[Mm]y|[Yy]our|[Hh]is|[Tt]his|[Oo]ur|some) ([a-z]{3,})"
        r"(?=[.,?!]| (?:is|was|in|on|for|to|at|with|and)\b)"
    ),
    "adjective": re.compile(r"\b(?:very|too|so|quite) ([a-z]{3,})(?=[.,?!]| (?:to|and|that)\b)"),
    "verb": re.compile(
        r"\b(?:will|can't|don't|didn't|should|must|want to|to be able to) ([a-z]{3,})\b"
    ),
}
_FEWEST_SIGHTINGS = 2


def substitute(
    sentences: Sequence[Pair], words: Sequence[Pair], english: Iterable[str], count: int
) -> list[Pair]:
    """Pairs in which one dictionary word has given way, on both sides, to another of its kind.

    `english` is a large text that tells which kind a word is, and how common.
    """
    senses = defaultdict(list)
    for word, sense in words:
        senses[word].append(sense)
    sightings: dict[str, Counter[str]] = {kind: Counter() for kind in _SLOTS}
    for text in english:
        for kind, pattern in _SLOTS.items():
            sightings[kind].update(word for word in pattern.findall(text) if word in senses)

    slots = defaultdict(list)
    for source, target in sentences:
        for kind, pattern in _SLOTS.items():
            for found in pattern.finditer(source):
                for sense in senses.get(found[1], ()):
                    if len(sense) > 1 and target.count(sense) == 1:
                        slots[kind].append((found, target, sense))

    # The words that the sentences have taught least come most often, if people use them at all.
    taught = Counter(word for source, _ in sentences for word in re.findall(r"[a-z]+", source))
    entries = [
        (kind, word, sense, times**0.4 / (1 + taught[word] / 10) / len(senses[word]))
        for kind in slots
        for word, times in sightings[kind].items()
        if times >= _FEWEST_SIGHTINGS and times == max(seen[word] for seen in sightings.values())
        for sense in senses[word]
        if len(sense) > 1
    ]
    generator, made = random.Random(0), []
    for kind, word, sense, _ in generator.choices(entries, [e[3] for e in entries], k=count):
        found, target, old_sense = generator.choice(slots[kind])
        article = r"\1n " if word[0] in "aeiou" else r"\1 "
        before = re.sub(r"\b([Aa])n? $", article, found.string[: found.start(1)])
        made.append(
            (before + word + found.string[found.end(1) :], target.replace(old_sense, sense))
        )
    return trainable(made)
