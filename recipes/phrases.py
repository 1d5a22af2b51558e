"""The phrasebook: model-made rows of English, French and Chinese."""

from pathlib import Path

from recipes import pairs
from seq2seq.corpus.lines import read_lines
from seq2seq.corpus.pairs import Pair

_FILES = sorted(Path(__file__).with_name("phrasebook").glob("*.tsv"))
_COLUMNS = {"fr": 1, "zh": 2}
_EXCLAIMED = {"en": (".", "!"), "fr": (".", " !"), "zh": ("。", "！")}


def in_language(path: Path, language: str) -> list[Pair]:
    """English and one other column of a file with three. A row may leave a cell empty."""
    rows = (line.split("\t") for line in read_lines(path))
    return [pair for row in rows if all(pair := (row[0], row[_COLUMNS[language]]))]


def phrasebook(language: str) -> list[Pair]:
    return [pair for path in _FILES for pair in in_language(path, language)]


def phrases(source: str, target: str) -> list[Pair]:
    """Each source once, with its first translation, and with the other mark or a capital."""
    rows = pairs.flip(phrasebook(source)) if target == "en" else phrasebook(target)
    twins = [_twin(pair, source, target) for pair in rows]
    return list(dict(reversed(rows + twins)).items())


def _twin(pair: Pair, source: str, target: str) -> Pair:
    for old, new in ((0, 1), (1, 0)):
        sides = list(zip(pair, (_EXCLAIMED[source], _EXCLAIMED[target]), strict=True))
        if all(text.endswith(marks[old]) for text, marks in sides):
            first, second = (text.removesuffix(marks[old]) + marks[new] for text, marks in sides)
            return first, second
    return capitalized(pair)


def capitalized(pair: Pair) -> Pair:
    return pair[0][0].upper() + pair[0][1:], pair[1][0].upper() + pair[1][1:]
