"""Writes the text rules' list of English words: `python -m recipes.english_words DATA_FOLDER`."""

import lzma
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from seq2seq.text.english import WORD_LIST

CORPORA = ("tatoeba.en-fr.train", "distilled-talk.en-fr", "distilled-prose.en-fr")
FEWEST_USES = 20
# Only after a lower-case word, since any word has a capital at the start of a sentence.
_INNER_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]{2,}\b")
_HEADER = f"""\
# The words used {FEWEST_USES} times or more inside an English sentence of the French models'
# training data, whose credits are in their cards. Each is spelt in its commonest way, or in
# lower case if that makes up a quarter of its uses. Written by recipes/english_words.py.
"""


def common_words(data: Path) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for name in CORPORA:
        with lzma.open(data / f"{name}.tsv.xz", "rt", encoding="utf-8") as lines:
            for line in lines:
                uses.update(_INNER_WORD.findall(line.partition("\t")[0]))
    spellings: dict[str, list[str]] = {}
    for word, _ in uses.most_common():
        spellings.setdefault(word.lower(), []).append(word)
    for lower, spelt in sorted(spellings.items()):
        total = sum(uses[word] for word in spelt)
        if total >= FEWEST_USES:
            yield lower if 4 * uses[lower] >= total else spelt[0]


if __name__ == "__main__":
    WORD_LIST.write_text(_HEADER + "\n".join(common_words(Path(sys.argv[1]))) + "\n", "utf-8")
