"""Choosing a table's source and target columns, from their names and from what they hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from statistics import StatisticsError, correlation

from seq2seq.corpus.names import Meaning, base_language, meaning_of
from seq2seq.corpus.table import Table
from seq2seq.corpus.texts import are_sentences, english_share, in_script_of, is_text, mostly
from seq2seq.errors import CorpusError

Languages = tuple[str | None, str | None]

_SAMPLE_ROWS = 300
_MOST_LABELS = 20
_FEWEST_TO_COMPARE = 10
_PARALLEL = 0.5  # the correlation of lengths above which two columns are translations
_ADVICE = "name the two to read with --columns, such as --columns 1,2"


@dataclass(frozen=True)
class Column:
    place: int  # from 0
    name: str
    cells: list[str]  # a sample from all over the table
    meaning: Meaning
    looks_english: bool = False

    def __str__(self) -> str:
        return f"column {self.place + 1}" + (f" ({self.name[:40]})" if self.name else "")

    @cached_property
    def texts(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def holds_text(self) -> bool:
        if self.meaning.role in ("source", "target"):  # even if it is `12`, for `twelve`
            return True
        if self.meaning.role == "aside":  # `id` may be Indonesian, and `comment` the text itself
            return mostly(is_text(text) and " " in text for text in self.texts)
        return mostly(map(is_text, self.texts)) if self.texts else bool(self.meaning.language)

    @cached_property
    def holds_sentences(self) -> bool:
        return are_sentences(self.texts)

    @cached_property
    def is_aside(self) -> bool:
        """Named as notes, or mostly without text, or a few labels over and over."""
        if self.meaning.role == "aside" or not mostly(map(is_text, self.cells)):
            return True
        if self.meaning.language or (self.holds_sentences and len(set(self.texts)) > 1):
            return False
        kinds = len({re.sub(r"\d+", "", text) for text in self.texts})
        return kinds <= min(_MOST_LABELS, len(self.texts) / 3)

    def could_be(self, language: str | None) -> bool:
        if language and self.meaning.language:
            return base_language(self.meaning.language) == base_language(language)
        return not language or in_script_of(self.texts, language)


def columns_of(table: Table) -> list[Column]:
    sample = table.rows[:: len(table.rows) // _SAMPLE_ROWS + 1]
    width = max([len(table.header), *(len(row.cells) for row in sample)])
    names = [*table.header, *[""] * width][:width]
    return [
        Column(place, name, [row.cell(place) for row in sample], meaning_of(name) or Meaning())
        for place, name in enumerate(names)
    ]


def named_columns(table: Table, choice: Sequence[str]) -> tuple[Column, Column]:
    """`choice` is two names in lower case, or numbers."""
    columns = columns_of(table)
    known = {str(column.place + 1): column for column in columns}
    known = {column.name.lower(): column for column in columns if column.name} | known
    match [known.get(part) for part in choice]:
        case [Column() as source, Column() as target] if source is not target:
            return source, target
    raise CorpusError(f"--columns must name two of {table.name}'s: {_listed(columns)}.")


def find_columns(
    table: Table, columns: Sequence[Column], languages: Languages
) -> tuple[Column, Column]:
    """The source and the target. Where nothing tells them apart, the source is on the left."""
    candidates = _with_english([column for column in columns if column.holds_text])
    if len(candidates) < 2:
        found = f"only {candidates[0]} holds" if candidates else "no column holds"
        raise CorpusError(
            f"{table.name}: {found} sentences, and a pair needs two. "
            f"If the numbers or ids are meant, {_ADVICE}."
        )
    # Two columns of sentences beat a column of keys; one does not beat a list of words.
    by_sentences = sum(column.holds_sentences for column in candidates) > 1
    fits = [
        {column.place: _fit(column, language, by_sentences) for column in candidates}
        for language in languages
    ]
    best = list(permutations(candidates, 2))
    best = _highest(best, lambda source, target: fits[0][source.place] + fits[1][target.place])
    best = _highest(best, _are_parallel)
    best = _highest(best, lambda a, b: (a.meaning.role == "source") + (b.meaning.role == "target"))
    rivals = {column.place: column for pair in best for column in pair}
    if len(rivals) > 2 and _are_parallel(*best[0]):
        raise CorpusError(
            f"{table.name}: {_listed(list(rivals.values()))} all look like translations; {_ADVICE}."
        )
    for column, language in zip(best[0], languages, strict=True):
        if not column.could_be(language):
            raise CorpusError(
                f"{table.name}: no column is in the language {language!r} "
                f"({_listed(candidates)}). Choose a model for this file's languages, or {_ADVICE}."
            )
    return best[0]


def _with_english(columns: list[Column]) -> list[Column]:
    """Marks the one column that is plainly English, if there is one."""
    shares = [english_share(column.texts) for column in columns]
    ranked = sorted([0, 0, *shares], reverse=True)
    if ranked[0] < max(0.3, 2 * ranked[1]):
        return columns
    return [
        replace(column, looks_english=share == ranked[0])
        for column, share in zip(columns, shares, strict=True)
    ]


def _highest(
    pairs: list[tuple[Column, Column]], score: Callable[[Column, Column], int]
) -> list[tuple[Column, Column]]:
    scores = [score(*pair) for pair in pairs]
    most = max(scores)
    return [pair for pair, own in zip(pairs, scores, strict=True) if own == most]


def _fit(column: Column, language: str | None, by_sentences: bool) -> int:
    """How well the column suits a side. Each kind of evidence outweighs all those below it."""
    evidence = (
        not column.is_aside,
        column.could_be(language),
        bool(column.meaning.language),
        bool(column.meaning.role),
        column.holds_sentences and by_sentences,
        column.looks_english and base_language(language) == "en",
    )
    return sum(4**rank for rank, holds in enumerate(reversed(evidence)) if holds)


def _are_parallel(first: Column, second: Column) -> bool:
    """Whether their lengths go together, as those of translations do."""
    pairs = [(len(a), len(b)) for a, b in zip(first.cells, second.cells, strict=True) if a and b]
    try:
        lengths = zip(*pairs, strict=True)
        return len(pairs) >= _FEWEST_TO_COMPARE and correlation(*lengths) > _PARALLEL
    except StatisticsError:  # one of them never varies
        return False


def _listed(columns: Sequence[Column]) -> str:
    return "; ".join(
        f"{column}, {column.texts[0][:30]!r}" for column in columns[:8] if column.texts
    )
