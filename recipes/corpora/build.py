"""From a corpus's name to its pairs: the split, the filters and the teacher's part."""

import lzma
import random
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import sentencex

from recipes import pairs
from recipes.corpora import ensure, prose, sources
from seq2seq.checkpoint.files import write_whole
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import CorpusError
from seq2seq.text.normalize import is_chinese, normalize, plain

Row = TypeVar("Row")
TEACHER = "google-t5/t5-base"
_LONGEST_ENGLISH = 400
_LONG_SENTENCE = 100
_REHEARSED = 11_000
# No headings, markup or placeholders, and short enough for the student.
_SENTENCE = re.compile(r"(?=.*[a-z])[^\[\]{}<>|_\ufffd]{2,189}[.?!\"']")
_TATOEBA = re.compile(r"tatoeba\.en-(fr|zh)\.(train(?=\.tsv\.xz$)|(?:valid|test)(?=\.tsv$)).*")
_MORE_CHINESE = re.compile(r"more\.en-zh/(.+)\.tsv")
_WIDE_CHINESE = re.compile(r"wide\.en-zh/(.+?)(?:\.(valid))?\.tsv\.xz")
_SENTENCE_END = re.compile(r"[.?!:][\"')]*$")


def build(data: Path, name: str) -> list[Pair]:
    if name in sources.DISTILLED:
        return distill(data, name)
    if name in sources.PUBLISHED:
        rows = sources.PUBLISHED[name].rows(data)
        return [(" ".join(english.split()), " ".join(text.split())) for english, text in rows]
    if match := _TATOEBA.fullmatch(name):
        language, part = match.groups()
        rows = _clean(sources.TATOEBA[language].rows(data), language)
        rows = sorted(pair for pair in rows if pairs.part_of(pair[0]) == part)
        # Held-out sentences keep one reference, and are shuffled so that any slice is fair.
        return rows if part == "train" else _sample(dict(_sample(rows)).items())
    if (match := _MORE_CHINESE.fullmatch(name)) and match[1] in sources.MORE_CHINESE:
        return pairs.trainable(_clean(sources.MORE_CHINESE[match[1]].rows(data), "zh"))
    if (match := _WIDE_CHINESE.fullmatch(name)) and match[1] in sources.WIDE_CHINESE:
        rows = _clean(sources.WIDE_CHINESE[match[1]].rows(data), "zh")
        rows = [pair for pair in rows if _SENTENCE_END.search(pair[0]) and prose.fits(pair)]
        return sorted(pair for pair in rows if pairs.part_of(pair[0]) == (match[2] or "train"))
    raise CorpusError(f"{data / name} is missing, and no recipe builds it.")


def distill(data: Path, name: str, teacher: str = TEACHER, limit: int | None = None) -> list[Pair]:
    """English with model-made French. `limit` caps each step's sentences, for a trial."""
    from recipes.corpora.teacher import Teacher

    english: set[str] = set()
    for source, count in sources.DISTILLED[name].items():
        english.update(_sample(_sentences(source.rows(data)) - english, count))
    tatoeba = pairs.read(ensure(data, "tatoeba.en-fr.train.tsv.xz"))
    long = (text for text in _sentences(sources.WIKIPEDIA.rows(data)) if len(text) > _LONG_SENTENCE)
    model = Teacher(teacher)
    # Tuned on Tatoeba's short sentences alone, the teacher would forget long ones.
    rehearsal = model.translate(_sample(long, _REHEARSED)[:limit])
    model.tune(_sample(tatoeba, limit) + rehearsal)
    return sorted(model.translate(_sample(english, limit)))


def save(path: Path, rows: list[Pair]) -> None:
    if not rows:
        raise CorpusError(f"No pairs are left for {path}.")
    if path.suffix == ".xz":
        text = "".join(f"{english}\t{translation}\n" for english, translation in rows)
        write_whole(path.parent, {path.name: lzma.compress(text.encode())})
    else:
        pairs.write(path, rows)


def _clean(rows: list[Pair], language: str) -> list[Pair]:
    tidy = dict.fromkeys((plain(english), normalize(text, language)) for english, text in rows)
    return [
        (english, text)
        for english, text in tidy
        if text
        and 0 < len(english) <= _LONGEST_ENGLISH
        and is_chinese([text]) == (language == "zh")
    ]


def _sentences(texts: list[str]) -> set[str]:
    found = (part.strip() for text in texts for part in sentencex.segment("en", plain(text)))
    return {text for text in found if _SENTENCE.fullmatch(text) and pairs.part_of(text) == "train"}


def _sample[Row](rows: Iterable[Row], count: int | None = None) -> list[Row]:
    """Up to `count` rows in a random order, the same in every run."""
    shuffled = sorted(rows, key=str)
    random.Random(0).shuffle(shuffled)
    return shuffled[:count]
