"""Cutting a sentence that is too long for the model, or that would make it loop."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from seq2seq.text.rules.draft import HIDDEN, TAKEN_OFF

# The best place to cut comes first.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"[;:]\s+|[；：]",
        r",\s+|，|\s[-–—]{1,3}\s",
        r"\s(?=(?:and|but|because|so|then|while|when|which)\s)",
        r"\s+|、",
    )
]
_WORD = re.compile(r"[\u4e00-\u9fff]|\w+")
_FEWEST_WORDS_TO_LOOP = 9
_PHRASE_WORDS = 2
_ECHO_WORDS = 5
_MOST_CHARACTERS = 1500  # no sentence this long fits, so it need not be read to find out


def clauses(sentence: str, masked: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """`masked` hides the sentence's literals and marks, which are never cut."""
    for start, end in pairwise([0, *_repeats(masked), len(sentence)]):
        yield from _halves(sentence[start:end], masked[start:end], fits)


def _repeats(sentence: str) -> list[int]:
    """Where each clause starts, if three say much the same: the model would lose count."""
    words = _WORD.findall(sentence.lower())
    if len(words) < _FEWEST_WORDS_TO_LOOP or 3 * len(set(words)) > 2 * len(words):
        return []
    for pattern in _CUTS[:-1]:
        cuts = [found.end() for found in pattern.finditer(sentence)]
        parts = (sentence[start:end] for start, end in pairwise([0, *cuts, len(sentence)]))
        said = Counter(phrase for part in parts for phrase in _phrases(part))
        if any(count >= 3 and len(phrase) >= _PHRASE_WORDS for phrase, count in said.items()):
            return cuts
    return _unpunctuated_repeats(sentence)


def _phrases(clause: str) -> set[tuple[str, ...]]:
    """Each run of a few words, or the whole of a shorter clause."""
    words = tuple(_WORD.findall(clause.lower()))
    starts = range(max(len(words) - _ECHO_WORDS, 0) + 1)
    return {words[start : start + _ECHO_WORDS] for start in starts}


def _unpunctuated_repeats(sentence: str) -> list[int]:
    found = list(_WORD.finditer(sentence))
    words = [word[0].lower() for word in found]
    cuts, index = [], 0
    while index < len(words):
        for size in range(_PHRASE_WORDS, 21):
            phrase = words[index : index + size]
            if words[index + size : index + size + 1] != phrase[:1] or len(set(phrase)) == 1:
                continue
            if words[index : index + 3 * size] == 3 * phrase:
                while words[index : index + size] == phrase:
                    cuts.append(index)
                    index += size
                cuts.append(index)
                break
        else:
            index += 1
    return sorted({found[cut].start() for cut in cuts if 0 < cut < len(found)})


def _halves(sentence: str, masked: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """The sentence, halved at its best boundary until each part fits."""
    may_fit = len(masked) - masked.count(HIDDEN) - masked.count(TAKEN_OFF) <= _MOST_CHARACTERS
    if len(sentence) < 2 or (may_fit and fits(sentence)):
        yield sentence
        return
    middle, margin = len(sentence) // 2, max(1, len(sentence) // 6)
    cut = middle
    for pattern in _CUTS:
        edge = 1 if pattern is _CUTS[-1] else margin
        places = [found.end() for found in pattern.finditer(masked)]
        places = [place for place in places if edge <= place <= len(sentence) - edge]
        if places:
            cut = min(places, key=lambda place: abs(place - middle))
            break
    yield from _halves(sentence[:cut], masked[:cut], fits)
    yield from _halves(sentence[cut:], masked[cut:], fits)
