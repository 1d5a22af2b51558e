"""What a model learns in one round: public pairs, model-made ones, and rows made by script."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from recipes import chinese, french, held_out, pairs
from recipes.everyday import everyday, run_together
from recipes.phrases import capitalized, phrases
from recipes.taught.frames import with_quantities
from recipes.taught.names import Names
from recipes.taught.words import Dictionary, code_switched, with_capitals, with_labels
from seq2seq.checkpoint.config import Record
from seq2seq.corpus.pairs import Pair

CORPORA = {"fr": french, "zh": chinese}
_SHORT = 100  # characters of English: the scripts work on sentences up to this long
_SUPPORT_SENTENCES = 150_000


class Mix(Record):
    """Numbers of rows. Those that scripts make are in proportion to `quantities`."""

    public: int
    quantities: int
    phrasebook_copies: int
    tatoeba: int = 0  # beyond its share of `public`
    conversation: int = 0  # model-made, in Chinese only
    everyday: int = 0  # made from patterns, in Chinese only
    made_from_english: int = 0  # real English, with a teacher's translation
    made_into_english: int = 0  # a teacher's English for real Chinese
    longest: int | None = None  # characters of English


@dataclass(frozen=True)
class Direction:
    source: str
    target: str

    @property
    def into_english(self) -> bool:
        return self.target == "en"

    @property
    def language(self) -> str:
        """The one that is not English."""
        return self.source if self.into_english else self.target

    def turn(self, rows: Iterable[Pair]) -> list[Pair]:
        """From English first to source first, or back."""
        return pairs.flip(rows) if self.into_english else list(rows)


class Rows(NamedTuple):
    """Pairs with the source first."""

    sentences: list[Pair]  # public, or made by a teacher
    taught: list[Pair]  # made by script, and the phrasebook


def build_mix(
    data: Path,
    direction: Direction,
    mix: Mix,
    made: Sequence[Pair],
    names: Sequence[str],
    random: Random,
) -> Rows:
    """`made` holds the model-made pairs, English first."""
    corpora = CORPORA[direction.language]
    loaded = [corpora.load(data, name) for name in corpora.SENTENCES]
    if mix.longest:
        loaded = [[pair for pair in rows if len(pair[0]) <= mix.longest] for rows in loaded]
    weights = [
        copies * len(rows) for copies, rows in zip(corpora.SENTENCES.values(), loaded, strict=True)
    ]
    sentences = [*made, *pairs.some(loaded[0], mix.tatoeba, random)]
    if mix.conversation:
        sentences += pairs.some(chinese.conversation(), mix.conversation, random)
    for rows, weight in zip(loaded, weights, strict=True):
        sentences += pairs.some(rows, mix.public * weight / sum(weights), random)
    dictionary = Dictionary([pair for name in corpora.WORDS for pair in corpora.load(data, name)])

    forbidden = held_out.forbidden(data)
    phrased = phrases(direction.source, direction.target)
    answered = {held_out.key(source) for source, _ in phrased}

    def is_allowed(pair: Pair) -> bool:
        return (
            pairs.part_of(pair[0]) == "train"
            and held_out.is_apart(pair, forbidden)
            and held_out.key(pair[direction.into_english]) not in answered
        )

    def is_fit(pair: Pair) -> bool:
        return is_allowed(pair) and pairs.keeps_digits(direction.turn([pair])[0])

    sentences = pairs.keep(is_fit, sentences)
    taught = _taught(sentences, direction, dictionary, names, mix.quantities, random)
    patterned = [*everyday(mix.everyday, direction.into_english, random)]
    clauses = pairs.some(patterned, mix.everyday / 3, random)
    clauses += pairs.some(sentences, mix.everyday, random)
    taught += [*patterned, *run_together(clauses, direction.into_english, random)]
    taught = direction.turn(pairs.keep(is_allowed, taught))
    return Rows(direction.turn(sentences), taught + phrased * mix.phrasebook_copies)


def _taught(
    sentences: Sequence[Pair],
    direction: Direction,
    dictionary: Dictionary,
    names: Sequence[str],
    count: int,
    random: Random,
) -> list[Pair]:
    language, into_english = direction.language, direction.into_english
    short = [pair for pair in sentences if len(pair[0]) <= _SHORT]

    def draw(share: float) -> list[Pair]:
        return random.choices(short, k=round(share * count))

    swapper = Names(names, language, random)
    rows = with_quantities(sentences, language, into_english, count, random)
    rows += swapper.varied(draw(2))
    rows += swapper.standing_in(draw(1.2) + rows[: count // 10], dictionary)
    rows += with_labels(draw(0.03), language, random)
    if into_english:
        rows += code_switched(draw(0.25), dictionary, random)
    else:
        rows += with_capitals(draw(0.12), random)
    words = dictionary.best_senses(
        draw(_SUPPORT_SENTENCES / max(count, _SUPPORT_SENTENCES)), into_english
    )
    return rows + words + ([] if into_english else [*map(capitalized, islice(words, 0, None, 2))])
