"""The loop of rounds. In each, a model learns a mix that earlier rounds' models helped to make."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, Literal

import yaml
from filelock import FileLock

from recipes import chinese, french, held_out, pairs
from recipes.mixes import CORPORA, Direction, Mix, Rows, build_mix
from recipes.taught.names import rare_names
from recipes.teaching import translate_many
from recipes.vocabulary import make_tokenizer, new_model
from seq2seq.checkpoint.config import CurvePoint, Layers, Metrics, Record
from seq2seq.checkpoint.files import write_whole
from seq2seq.checkpoint.folder import Checkpoint, load
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import TrainingError
from seq2seq.hub.find import find_model
from seq2seq.text.normalize import normalize
from seq2seq.training.loop import train
from seq2seq.training.settings import Settings

SETTINGS = Path(__file__).with_name("settings") / "gpu.yaml"
MODELS = ("en-fr", "en-fr-classic", "en-zh", "zh-en")
_TOKENIZER_PAIRS = 200_000
_SHORT = 75  # characters of English: a small teacher drops parts of a longer sentence


class Round(Record):
    layers: Layers | None = None  # else it carries on from the round before
    # The round whose models make its model-made pairs, or else the bundled models.
    teachers: int | Literal["bundled"] | None = None
    teacher_sentences: int | None = None  # a teacher translates only so many, all of them short
    mix: Mix
    training: dict[str, Any]
    anchored: bool = False  # on the mix's sentences it keeps its own predictions
    earlier_share: float = 0  # of the result: the weights from before the round are averaged in


class Recipe(Record):
    vocab_size: int = 8000  # of a new model
    rounds: list[Round]


def direction_of(model: str) -> Direction:
    return Direction(*model.split("-")[:2])


def averaged(new: Checkpoint, earlier: Checkpoint, earlier_share: float) -> Checkpoint:
    """Each has its own noise from the last batches that it saw, and their mean has less."""
    old = earlier.model.state_dict()
    weights = {
        name: weight.detach().lerp(old[name], earlier_share)
        for name, weight in new.model.named_parameters()
    }
    return replace(new, model=new.config.build_from(weights))


@dataclass
class Workshop:
    """Corpora are in `data`, and all that is made goes to `work`.

    A finished step is never redone, and the two Chinese recipes can run side by side.
    """

    data: Path
    work: Path
    start: Checkpoint | None = None  # what the first round starts from
    settings: Path = SETTINGS

    def recipe(self, model: str) -> Recipe:
        recipes = yaml.safe_load(self.settings.read_bytes())
        if model not in recipes:
            raise TrainingError(f"{self.settings} has no rounds for {model}.")
        return Recipe.model_validate(recipes[model])

    def finished(self, model: str) -> Checkpoint:
        """The last round's model, with the curve of every round since it was new."""
        rounds = self.recipe(model).rounds
        first = max((number for number, one in enumerate(rounds, 1) if one.layers), default=1)
        curve: list[CurvePoint] = []
        for number in range(first, len(rounds) + 1):
            saved = load(self.trained(model, number))
            steps, seen = (curve[-1].step, curve[-1].sentences) if curve else (0, 0)
            curve += [
                p.model_copy(update={"step": steps + p.step, "sentences": seen + p.sentences})
                for p in saved.metrics.curve
            ]
        return replace(saved, metrics=Metrics(curve=tuple(curve)))

    def trained(self, model: str, number: int) -> Path:
        """The checkpoint after this round, which is counted from 1."""
        folder = self.work / f"{model}.{number}"
        self.once(f"{folder.name}.done", lambda _: self._run_round(model, number, folder))
        return folder

    def scored(self, model: str, title: str) -> list[Pair]:
        """A held-out set, less each pair that has either side anywhere in the public corpora."""
        direction = direction_of(model)
        corpora = CORPORA[direction.language]

        def make() -> list[Pair]:
            names = (*corpora.SENTENCES, *corpora.WORDS)
            seen = held_out.keys(pair for name in names for pair in corpora.load(self.data, name))
            rows = held_out.read_set(self.data, direction.language, title)
            return [pair for pair in rows if held_out.is_apart(pair, seen)]

        return direction.turn(self._pairs(held_out.SETS[direction.language][title], make))

    def mix(self, model: str, number: int) -> Rows:
        this, random = self.recipe(model).rounds[number - 1], Random(number)
        made: dict[str, list[Pair]] = {}
        if this.teachers:
            counts = {"en-zh": this.mix.made_from_english, "zh-en": this.mix.made_into_english}
            for teacher in sorted(counts, key=lambda name: name != model):  # its own comes first
                if counts[teacher]:
                    rows = self._translations(teacher, this.teachers, this.teacher_sentences)
                    made[teacher] = pairs.some(rows, counts[teacher], Random(number))
        rows = [pair for teacher in sorted(made) for pair in made[teacher]]
        return build_mix(self.data, direction_of(model), this.mix, rows, self.names(), random)

    def names(self) -> list[str]:
        def make() -> list[Pair]:
            return [(name, name) for name in rare_names(self._french())]

        return [name for name, _ in self._pairs("names.tsv", make)]

    def tokenizer(self, model: str) -> bytes:
        """One for both languages, both directions and all rounds, from the first round's mix."""
        direction, size = direction_of(model), self.recipe(model).vocab_size

        def make(path: Path) -> None:
            rows = [*chain(*self.mix(model, 1))]
            sample = pairs.some(rows, min(len(rows), _TOKENIZER_PAIRS), Random(0))
            texts = [normalize(source, direction.source) for source, _ in sample]
            texts += [normalize(target, direction.target) for _, target in sample]
            write_whole(path.parent, {path.name: make_tokenizer(texts, size)})

        return self.once(f"{direction.language}.{size}.tokenizer", make).read_bytes()

    def _run_round(self, model: str, number: int, folder: Path) -> None:
        this, direction = self.recipe(model).rounds[number - 1], direction_of(model)
        if this.layers:
            languages = direction.source, direction.target
            older = self.start if number == 1 else None
            parent = new_model(self.tokenizer(model), this.layers, languages, older)
        elif number > 1:
            parent = load(self.trained(model, number - 1))
        elif self.start:
            parent = self.start
        else:
            raise TrainingError("The first round carries on from a model: name one with --from.")
        valid = self.scored(model, held_out.VALIDATION)
        sentences, taught = self.mix(model, number)
        # The text rules never give a model bytes, so such rows would teach it nothing of use.
        taught = pairs.keep(lambda pair: not parent.codec.lacks(pair[0]), taught)
        rows, anchors = (taught, sentences) if this.anchored else (sentences + taught, None)
        train(rows, folder, Settings(**this.training), valid=valid, parent=parent, anchors=anchors)
        if this.earlier_share:
            averaged(load(folder), parent, this.earlier_share).save(folder, overwrite=True)

    def _translations(
        self, model: str, which: int | Literal["bundled"], most: int | None
    ) -> list[Pair]:
        """By this round's model or the bundled one, English first."""
        direction = direction_of(model)

        def make() -> list[Pair]:
            rows = [pair for name in chinese.SENTENCES for pair in chinese.load(self.data, name)]
            rows += [] if direction.into_english else self._french()
            rows = [pair for pair in rows if not most or len(pair[0]) <= _SHORT]
            sources = sorted({source for source, _ in direction.turn(rows)})
            if most:
                sources = Random(0).sample(sources, min(most, len(sources)))
            teacher = find_model(model) if which == "bundled" else self.trained(model, which)
            made = translate_many(load(teacher), sources)
            ratio = chinese.CHARACTERS_PER_ENGLISH
            return pairs.keep(lambda pair: pairs.is_sound(pair, ratio), direction.turn(made))

        return self._pairs(f"{model}.{which}.made.tsv", make)

    def _french(self) -> list[Pair]:
        return [pair for name in french.SENTENCES for pair in french.load(self.data, name)]

    def _pairs(self, name: str, make: Callable[[], list[Pair]]) -> list[Pair]:
        return pairs.read(self.once(name, lambda path: pairs.write(path, make())))

    def once(self, name: str, make: Callable[[Path], None]) -> Path:
        """A file in `work`. It is left empty if `make` only has to have run."""
        path = self.work / name
        with FileLock(self.work / "locks" / name):
            if not path.exists():
                make(path)
                path.touch()
        return path
