"""Writes the text rules' list of English words: `python -m recipes.english_words DATA_FOLDER`."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from recipes import chinese, french, pairs
from recipes.phrases import phrasebook
from seq2seq.corpus.pairs import Pair
from seq2seq.text.english import WORD_LIST

FEWEST_USES = 20
FEWEST_CHINESE_USES = 10  # there is less of it, and a model goes over it more often
# Only after a lower-case word, since any word has a capital at the start of a sentence.
_INNER_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]{2,}\b")
_FIRST_WORD = re.compile(r"[A-Z]?[a-z]{2,}\b(?!')")
_HEADER = f"""\
# The words of the phrasebook, and those used inside an English sentence {FEWEST_USES} times
# in the French models' training data or {FEWEST_CHINESE_USES} times in the Chinese models'.
# The credits for that data are in the models' cards.
# Each is spelt in its commonest way, or in lower case if that makes up a quarter of its uses.
# Written by recipes/english_words.py.
"""


def common_words(data: Path) -> list[str]:
    """A later source adds only words that the earlier ones lack."""
    with_french = (pair for name in french.SENTENCES for pair in pairs.read(data / name))
    with_chinese = (pair for name in chinese.SENTENCES for pair in chinese.load(data, name))
    phrases = phrasebook("zh")
    firsts = [found[0].lower() for text, _ in phrases if (found := _FIRST_WORD.match(text))]
    words = {word: word for word in firsts} | _spellings(phrases, 1)
    words |= _spellings(with_chinese, FEWEST_CHINESE_USES) | _spellings(with_french, FEWEST_USES)
    return [words[lower] for lower in sorted(words)]


def _spellings(rows: Iterable[Pair], fewest: int) -> dict[str, str]:
    uses = Counter(word for english, _ in rows for word in _INNER_WORD.findall(english))
    spellings: dict[str, list[str]] = {}
    for word, _ in uses.most_common():
        spellings.setdefault(word.lower(), []).append(word)
    totals = {lower: sum(uses[word] for word in spelt) for lower, spelt in spellings.items()}
    return {
        lower: lower if 4 * uses[lower] >= total else spellings[lower][0]
        for lower, total in totals.items()
        if total >= fewest
    }


if __name__ == "__main__":
    WORD_LIST.write_text(_HEADER + "\n".join(common_words(Path(sys.argv[1]))) + "\n", "utf-8")
