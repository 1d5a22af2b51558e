"""The training stages: what each starts from, and the pairs that it learns."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from recipes import chinese, french, pairs
from recipes.corpora import ensure
from recipes.variety import Variety, rare_names
from seq2seq.corpus.pairs import Pair
from seq2seq.training.loop import train
from seq2seq.training.settings import resolve_settings
from seq2seq.translator import Translator

SETTINGS = Path(__file__).with_name("settings")
MODELS = ("en-fr", "en-fr-classic", "en-zh", "zh-en")  # each starts from its own "-base" stage
_BACK_TRANSLATIONS = 330_000
# A seed for each round of the real pairs, and a count of model-made pairs. A model gains less from
# its own Chinese as a target than from real English whose source is model-made.
_CHINESE_SHARES = {
    "en-zh": (range(3), 70_000),
    "zh-en": (range(2), 300_000),
    "en-zh-third": (range(3, 6), 70_000),
    "zh-en-third": (range(2, 4), 300_000),
}
_WORDS_IN_CONTEXT = 150_000


@dataclass
class Workshop:
    """Corpora are in `data`; mixes and models go to `work`. A finished step is never redone."""

    data: Path
    work: Path
    steps: int | None = None  # to rehearse

    def build_all(self, model: str, base: Path | None = None) -> list[Path]:
        """Each stage's checkpoint, in order. `base` stands in for the first."""
        stages = [base or self.build(f"{model}-base")]
        stages.append(self.build(model, stages[-1]))
        if (third := f"{model}-third") in _CHINESE_SHARES:
            stages.append(self.build(third, stages[-1]))
        return stages

    def build(self, stage: str, base: Path | None = None) -> Path:
        mix = self.work / f"{stage}.tsv"
        if not mix.exists():
            pairs.write(mix, self._mix(stage, base))
        train(
            pairs.read(mix),
            self.work / stage,
            resolve_settings("small", SETTINGS / f"{stage}.yaml", steps=self.steps),
            valid=self.held_out(stage, "tatoeba.{}.valid.tsv"),
            parent=Translator.from_pretrained(base).checkpoint if base else None,
        )
        return self.work / stage

    def held_out(self, stage: str, file: str) -> list[Pair]:
        """The pairs of `file`, whose {} is the stage's languages, in the stage's direction."""
        rows = pairs.read(ensure(self.data, file.format("en-fr" if "fr" in stage else "en-zh")))
        return pairs.flip(rows) if stage.startswith("zh") else rows

    @cached_property
    def french(self) -> french.French:
        return french.load(self.data)

    @cached_property
    def names(self) -> list[str]:
        return rare_names(self.french.prose + self.french.talk)

    @cached_property
    def talk(self) -> list[str]:
        return [english for english, _ in self.french.tatoeba + self.french.talk]

    def _mix(self, stage: str, base: Path | None) -> list[Pair]:
        match stage:
            case "en-fr-base":
                return french.broad_mix(self.french)
            case "en-fr":
                return french.polish_mix(self.french, self.names)
            case "en-fr-classic-base":
                return self.french.tatoeba
            case "en-fr-classic":
                return french.classic_mix(self.french)
            case "en-zh-base":
                return chinese.tatoeba(self.data)
            case "zh-en-base":
                return pairs.flip(chinese.tatoeba(self.data))
        seeds, count = _CHINESE_SHARES[stage]
        real = [chinese.real_mix(self.data, self.names, seed) for seed in seeds]
        teacher = "en-zh" if stage.endswith("third") else "en-zh-base"
        made = self._back_translations(teacher, base if stage.startswith("en") else None)[:count]
        if stage == "en-zh-third":
            made += chinese.reword_english(self._load("zh-en"), self.data)
        made += Variety(self.names, "zh", seeds[0]).vary(made[::2])
        made += chinese.words_in_context(self.data, self.talk, _WORDS_IN_CONTEXT)
        if stage.startswith("en"):
            return [pair for to_chinese, _ in real for pair in to_chinese] + made
        return [pair for _, to_english in real for pair in to_english] + pairs.flip(made)

    def _load(self, stage: str) -> Translator:
        """A first or second stage, built if need be."""
        base = self.build(f"{stage}-base") if stage in MODELS else None
        return Translator.from_pretrained(self.build(stage, base))

    def _back_translations(self, teacher: str, built: Path | None) -> list[Pair]:
        """By the stage named `teacher`, whose checkpoint is `built` if that is known."""
        path = self.work / f"back-translated-by-{teacher}.tsv"
        if not path.exists():
            translator = Translator.from_pretrained(built) if built else self._load(teacher)
            real = chinese.tatoeba(self.data)
            chosen = chinese.familiar_english(self.talk, real, _BACK_TRANSLATIONS)
            pairs.write(path, chinese.back_translate(translator, chosen))
        return pairs.read(path)
