"""One run of the trainer, a few steps at a time, with what it has shown so far."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import torch

from seq2seq.corpus.pairs import Pair
from seq2seq.decoding import run as decoding
from seq2seq.errors import Seq2SeqError, TrainingError
from seq2seq.limits import MAX_RUN_PARAMETERS
from seq2seq.playground.recipe import Recipe
from seq2seq.playground.tasks import Task
from seq2seq.training.evaluation import Evaluation, Result
from seq2seq.training.trainer import Trainer
from seq2seq.translator import Translator

FRAMES = 40  # after the one at step 1; every choice of `steps` is a multiple of it
_CARD_POINTS = 4  # on the learning curve that the finished model carries


@dataclass(frozen=True)
class Frame:
    """The losses are means over the steps since the last frame."""

    step: int
    reported_loss: float  # what the run minimises, a position
    real_loss: float  # on the real tokens alone
    score: float  # on the held-out pairs, from 0 to 100
    translations: list[str]  # of the task's samples


class Run:
    """One thread trains it. Others may read `frames`, `translator` and `error` at any time."""

    def __init__(self, recipe: Recipe, task: Task) -> None:
        self.recipe, self.task = recipe, task
        self.steps: int = recipe.values["steps"]
        self.frames: list[Frame] = []
        self.parameters = self.left_out = 0
        self.seconds = 0.0  # of CPU time
        self.translator: Translator | None = None  # once it has finished
        self.error: Seq2SeqError | None = None
        self._trainer: Trainer | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.translator or self.error)

    def advance(self) -> None:
        """Takes one step."""
        started = time.thread_time()
        trainer = self._trainer = self._trainer or self._start()
        step = trainer.step().step
        if step == 1 or step % (self.steps // FRAMES) == 0:
            if step % (self.steps // _CARD_POINTS) == 0:
                trainer.validate()
            translator = trainer.translator()
            frame = self._frame(trainer, translator)
            self.translator = translator if step == self.steps else None
            self.frames.append(frame)
        if self.translator:
            self._trainer = None
        self.seconds += time.thread_time() - started

    def fail(self, error: Seq2SeqError) -> None:
        self.error, self._trainer = error.with_traceback(None), None

    def _start(self) -> Trainer:
        settings = self.recipe.settings(self.task)
        trainer = Trainer(self.task.training, settings, valid=self.task.held_out, device="cpu")
        parameters = sum(weight.numel() for weight in trainer.snapshot().model.parameters())
        if parameters > MAX_RUN_PARAMETERS:
            raise TrainingError(
                f"This model has {parameters:,} parameters; the limit is {MAX_RUN_PARAMETERS:,}.",
                "run_size",
            )
        self.parameters = parameters
        self.left_out = self.task.left_out + len(self.task.training) - len(trainer.examples)
        return trainer

    def _frame(self, trainer: Trainer, translator: Translator) -> Frame:
        recent = trainer.history[self.frames[-1].step if self.frames else 0 :]
        losses = fmean(one.loss for one in recent), fmean(one.token_loss for one in recent)
        if not all(map(math.isfinite, losses)):
            raise TrainingError("The loss turned NaN or infinite; lower learning_rate.", "diverged")
        shown = [(sample.source, sample.target) for sample in self.task.samples]
        results = _results(translator, [*shown, *self.task.held_out])
        held_out = Evaluation(results[len(shown) :])
        score = round(100 * held_out.exact, 6) if self.task.metric == "exact" else held_out.chrf
        outputs = [result.output for result in results[: len(shown)]]
        return Frame(recent[-1].step, *losses, score, outputs)


@torch.inference_mode()
def _results(translator: Translator, pairs: Sequence[Pair]) -> tuple[Result, ...]:
    """What `translate` gives, in one batch and without its notes, which take long to find."""
    rows = [translator.codec.read(source)[1] for source, _ in pairs]
    found = decoding.Run(translator.model, translator.reader).search(rows, beam_size=1)
    outputs = (translator.codec.write(best.ids()) for best in found)
    return tuple(Result(*pair, output) for pair, output in zip(pairs, outputs, strict=True))
