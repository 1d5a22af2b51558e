"""The public pairs of English and French, and how much of each a mix holds."""

import re
from pathlib import Path

from recipes import pairs
from recipes.corpora import ensure
from seq2seq.corpus.pairs import Pair

SENTENCES: dict[str, float] = {
    "tatoeba.en-fr.train.tsv.xz": 2.5,
    "distilled-talk.en-fr.tsv.xz": 1,
    "distilled-prose.en-fr.tsv.xz": 1,
}
WORDS = ("gatitos.en-fr.tsv",)

_TWELVE_HOUR = re.compile(r"(?i)\d ?[ap]\.?m\b")  # the distilled French keeps the English hour


def load(data: Path, name: str) -> list[Pair]:
    return [
        (english, re.sub(r'"([^"]+)"', r"« \1 »", text) if '"' in text else text)
        for english, text in pairs.read(ensure(data, name))
        if not _TWELVE_HOUR.search(english)
    ]
