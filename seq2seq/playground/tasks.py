"""What a run learns: three generated tasks, or pairs that someone brings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from random import Random
from typing import Any, Literal

from seq2seq.corpus.pairs import Pair
from seq2seq.errors import InputError
from seq2seq.limits import MIN_OWN_PAIRS
from seq2seq.playground import grammar

OWN = "pairs-"  # starts the name of a task that is not built in
_TRAINING_PAIRS = 3000
_HELD_OUT_PAIRS = 100
_SHOWN = 4
# Not strftime's, which depend on the locale.
_MONTHS = "January February March April May June July August September October November December"
_YEARS = date(1950, 1, 1).toordinal(), date(2030, 1, 1).toordinal()
_COLOURS = (
    ("red", "rouge"),
    ("blue", "bleu"),
    ("green", "vert"),
    ("yellow", "jaune"),
    ("black", "noir"),
    ("white", "blanc"),
    ("grey", "gris"),
    ("pink", "rose"),
)
_LONGEST_LIST = 12
_LONGEST_SIDE = 300  # characters; more could not fit in 40 tokens
_TOKENS_BESIDE_CHARACTERS = 750  # or Chinese would fill the vocabulary, and leave no room for words


@dataclass(frozen=True)
class Sample:
    source: str
    target: str
    held_out: bool = True


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    training: Sequence[Pair]
    held_out: Sequence[Pair]  # no source here is trained on
    samples: Sequence[Sample]  # translated as the run goes on
    reading: Mapping[str, Any]  # the trainer's settings that depend on the text
    # A real sentence has many right translations, so an exact match would say too little.
    metric: Literal["exact", "chrf"] = "exact"
    left_out: int = 0  # pairs that were far too long


def _date(random: Random, held_out: bool) -> Pair:
    """Every tenth day is held out, however it is written."""
    tenth = random.randrange(*_YEARS) // 10 * 10
    day = date.fromordinal(tenth + (0 if held_out else random.randrange(1, 10)))
    month = _MONTHS.split()[day.month - 1]
    written = (f"{day.day} {month} {day.year}", f"{month} {day.day}, {day.year}")
    return random.choice(written), day.isoformat()


def _colours(random: Random, held_out: bool) -> Pair:
    """Each colour adds three bits that the context must hold."""
    colours = random.choices(_COLOURS, k=random.randint(3, _LONGEST_LIST))
    english, french = map(" ".join, zip(*colours, strict=True))
    return english, french


_WORDS = {"tokenizer": "words", "source_language": "en", "target_language": "fr"}
# Each num_steps just holds the longest pair, with its <eos>.
_BUILT_IN: dict[str, tuple[Callable[[Random, bool], Pair], dict[str, Any]]] = {
    "grammar": (grammar.sentence, _WORDS | {"num_steps": 10}),
    "dates": (_date, {"tokenizer": "characters", "num_steps": 19}),
    "colours": (_colours, _WORDS | {"num_steps": _LONGEST_LIST + 1}),
}
TASKS = tuple(_BUILT_IN)


@cache
def built_in(name: str) -> Task:
    """The same pairs every time, whatever a run's seed."""
    if name not in TASKS:
        raise InputError(f"There is no task {name[:40]!r}; choose from {', '.join(TASKS)}.")
    (generate, reading), random = _BUILT_IN[name], Random(0)
    held_out: dict[str, str] = {}
    while len(held_out) < _HELD_OUT_PAIRS:
        held_out.update([generate(random, True)])
    drawn = (generate(random, False) for _ in range(_TRAINING_PAIRS))
    training = [pair for pair in drawn if pair[0] not in held_out]
    by_length = sorted(held_out.items(), key=lambda pair: len(pair[0]))
    shown = [by_length[n * (len(by_length) - 1) // (_SHOWN - 1)] for n in range(_SHOWN)]
    return Task(name, training, [*held_out.items()], [Sample(*pair) for pair in shown], reading)


def from_pairs(given: Sequence[Pair], name: str) -> Task:
    """Holds out a tenth of the sources, with all their translations, and shows both kinds."""
    pairs = [pair for pair in given if max(map(len, pair)) <= _LONGEST_SIDE]
    sources = list(dict.fromkeys(source.casefold() for source, _ in pairs))
    if len(sources) < MIN_OWN_PAIRS:
        raise InputError(
            f"Training needs at least {MIN_OWN_PAIRS} different sources, each of a sentence or so, "
            f"and these pairs have {len(sources)}.",
            "few_pairs",
        )
    held = set(Random(0).sample(sources, min(len(sources) // 10, _HELD_OUT_PAIRS // 2)))
    training = [pair for pair in pairs if pair[0].casefold() not in held]
    held_out = list(
        {pair[0].casefold(): pair for pair in pairs if pair[0].casefold() in held}.values()
    )
    shown = [
        *(Sample(*pair, held_out=False) for pair in Random(0).sample(training, _SHOWN // 2)),
        *(Sample(*pair) for pair in held_out[: _SHOWN // 2]),
    ]
    characters = set("".join(source + target for source, target in training))
    reading = {"vocab_size": _TOKENS_BESIDE_CHARACTERS + len(characters), "num_steps": 40}
    return Task(name, training, held_out, shown, reading, "chrf", len(given) - len(pairs))
