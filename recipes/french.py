"""The training mixes of the French models."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from recipes import pairs
from recipes.corpora import ensure
from recipes.variety import Variety
from seq2seq.corpus.pairs import Pair


@dataclass(frozen=True)
class French:
    tatoeba: list[Pair]
    talk: list[Pair]
    prose: list[Pair]
    words: list[Pair]


def load(data: Path) -> French:
    names = (
        "tatoeba.en-fr.train.tsv.xz",
        "distilled-talk.en-fr.tsv.xz",
        "distilled-prose.en-fr.tsv.xz",
        "gatitos.en-fr.tsv",
    )
    return French(*(pairs.trainable(pairs.read(ensure(data, name))) for name in names))


def broad_mix(french: French) -> list[Pair]:
    """Everything, with Tatoeba twice."""
    return french.tatoeba * 2 + french.talk + french.prose + french.words


def polish_mix(french: French, names: list[str]) -> list[Pair]:
    """Mostly human translations, with varied names and numbers, and enough else not to forget."""
    sample = random.Random(0).sample
    variety = Variety(names, "fr", seed=0)
    talk = sample(french.talk, min(len(french.talk), 180_000))
    prose = sample(french.prose, min(len(french.prose), 50_000))
    half = len(talk) // 2
    varied = variety.vary(french.tatoeba + talk[half:], pronoun_share=0.1)
    return _one_style(french.tatoeba + talk[:half] + prose + french.words * 3 + varied)


def classic_mix(french: French) -> list[Pair]:
    """Short sentences only: one context vector cannot hold a long one."""
    talk = [pair for pair in french.talk if len(pair[0]) <= 50]
    return _one_style(french.tatoeba * 3 + talk + french.words * 3)


def _one_style(rows: list[Pair]) -> list[Pair]:
    return [(english, re.sub(r'"([^"]+)"', r"« \1 »", text)) for english, text in rows]
