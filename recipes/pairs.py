"""Files of pairs, the split into training and held-out sentences, and the filters."""

import hashlib
import random
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from seq2seq.checkpoint.files import write_whole
from seq2seq.corpus.lines import read_lines
from seq2seq.corpus.pairs import Pair
from seq2seq.training.workers import in_chunks

_PARTS = ((16, "test"), (28, "valid"), (40, "reserved"), (1000, "train"))
_REPEATED_PHRASE = re.compile(r"(\S.{2,30}?)\s*\1\s*\1")
_LENGTH_RATIO = 2.2
_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d)[, ](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"\d+(?![\d月])")  # a Chinese month is a word in English


def part_of(english: str) -> str:
    """The split follows the English, so all its translations fall on one side."""
    letters = re.sub(r"[^a-z0-9]", "", english.lower())
    bucket = int(hashlib.sha1(letters.encode()).hexdigest(), 16) % 1000
    return next(name for bound, name in _PARTS if bucket < bound)


def read(path: Path) -> list[Pair]:
    return [(cells[0], cells[1]) for cells in (line.split("\t") for line in read_lines(path))]


def trainable(pairs: Iterable[Pair]) -> list[Pair]:
    return [pair for pair in pairs if part_of(pair[0]) == "train"]


def write(path: Path, pairs: Iterable[Pair]) -> None:
    text = "".join(f"{source}\t{target}\n" for source, target in pairs)
    write_whole(path.parent, {path.name: text.encode()})


def flip(pairs: Iterable[Pair]) -> list[Pair]:
    return [(target, source) for source, target in pairs]


def keep(test: Callable[[Pair], bool], pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs that pass, tested on every core."""
    verdicts = (
        verdict for part in in_chunks(lambda rows: [*map(test, rows)], pairs) for verdict in part
    )
    return [pair for pair, passed in zip(pairs, verdicts, strict=True) if passed]


def some[Row](rows: Sequence[Row], count: float, generator: random.Random) -> list[Row]:
    """`count` rows: all of them as often as that allows, then a sample."""
    copies, rest = divmod(round(count), len(rows) or 1)
    return [*rows] * copies + generator.sample(rows, rest)


def keeps_digits(pair: Pair) -> bool:
    """A pair that drops a number or spells it out would teach a model not to copy digits."""
    source, target = (_NUMBER.findall(_THOUSANDS_SEPARATOR.sub("", side)) for side in pair)
    return set(source) <= set(target)


def is_sound(pair: Pair, usual_ratio: float) -> bool:
    """Rejects a model's pair with a wild length, other digits, a loop or an unknown word."""
    source, target = pair
    ratio = (len(target) + 3) / (usual_ratio * len(source) + 3)
    return (
        1 / _LENGTH_RATIO < ratio < _LENGTH_RATIO
        and keeps_digits(pair)
        and keeps_digits((target, source))
        and "<unk>" not in target
        and not _REPEATED_PHRASE.search(target)
    )
