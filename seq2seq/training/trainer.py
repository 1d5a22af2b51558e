"""A training run in memory, one step at a time. The command and the Train tab both use it."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import batched, islice
from statistics import fmean
from typing import Any

import torch

from seq2seq.checkpoint.config import TRAINING_PAIRS, CurvePoint, Metrics
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.errors import TrainingError
from seq2seq.training.device import choose_device
from seq2seq.training.evaluation import evaluate, validation_loss
from seq2seq.training.learner import Learner
from seq2seq.training.pairs import GivenPairs, checked_pairs
from seq2seq.training.prepare import (
    anchor_examples,
    hold_out,
    name_of_scores,
    starting_point,
    training_examples,
)
from seq2seq.training.settings import Settings, preset_for, resolve_settings
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

_DRAWN_POINTS = 100
_RANDOM = threading.Lock()  # torch has one generator for all threads


@dataclass(frozen=True)
class Progress:
    step: int  # from 1
    sentences: int  # seen so far
    loss: float  # for each position that the loss counts: the figure that a run reports
    token_loss: float  # for each real token; it differs only if `mask_loss` is off


class Trainer(Drawn):
    """`settings` may be a preset's name, and `changes` are settings that override it."""

    def __init__(
        self,
        pairs: GivenPairs,
        settings: Settings | str | None = None,
        *,
        valid: GivenPairs | None = None,
        parent: Checkpoint | None = None,
        anchors: GivenPairs | None = None,
        device: str | None = "cpu",
        say: Callable[[str], None] = lambda message: None,
        **changes: Any,
    ) -> None:
        self.settings = settings = resolve_settings(settings or preset_for(parent), **changes)
        pairs = checked_pairs(pairs)
        if valid is None:
            pairs, valid = hold_out(pairs, say)
        self.valid = checked_pairs(valid, "valid")
        self.scores_name = name_of_scores(pairs, self.valid, say)
        self.steps_done = self.sentences = 0
        self.history: list[Progress] = []
        self.metrics = Metrics()  # a point for each call of `validate`, and its latest scores

        self._random = torch.Generator().manual_seed(settings.seed).get_state()
        with self._own_random_numbers():
            self._current = starting_point(pairs, settings, parent)
        self.examples = training_examples(pairs, self._current, settings, say)
        self._order = self.examples.forever(
            settings.batch_tokens, settings.seed, settings.batch_size
        )
        self._anchors = anchor_examples(anchors, self._current, parent, settings)
        self._anchor_order = self._anchors.forever(settings.batch_tokens, settings.seed)
        self.learner = Learner(
            self._current.model, settings, choose_device(device, say), anchored=bool(self._anchors)
        )
        if self.learner.device.type == "cuda":
            torch.cuda.manual_seed_all(settings.seed)

    def __iter__(self) -> Iterator[Progress]:
        """Takes the steps that remain."""
        while self.steps_done < self.settings.steps:
            yield self.step()

    def step(self) -> Progress:
        if self.steps_done >= self.settings.steps:
            raise TrainingError(f"This run has taken all of its {self.settings.steps:,} steps.")
        chosen = islice(self._order, self.settings.batches_per_step)
        batches = [self.examples.batch(rows, self.learner.device) for rows in chosen]
        anchors = None
        if self._anchors:
            anchors = self._anchors.batch(next(self._anchor_order), self.learner.device)
        with self._own_random_numbers() if self.settings.dropout else nullcontext():
            losses = self.learner.step(batches, self.steps_done, anchors)
        self.steps_done += 1
        self.sentences += sum(len(batch.labels) for batch in batches)
        self.history.append(Progress(self.steps_done, self.sentences, *losses))
        return self.history[-1]

    def mean_loss(self, steps: int) -> float:
        """Over the last `steps`. One that overflowed was skipped, and is harmless unless all do."""
        finite = [done.loss for done in self.history[-steps:] if math.isfinite(done.loss)]
        if not finite:
            raise _diverged("The loss", self.steps_done)
        return fmean(finite)

    def snapshot(self) -> Checkpoint:
        """A copy of the model as it would be saved now, rounded to fp16."""
        named = self._current.model.named_parameters()
        weights = {name: weight.detach().cpu().half() for name, weight in named}
        if not all(weight.isfinite().all() for weight in weights.values()):
            raise _diverged("A weight", self.steps_done)
        model = self._current.config.build_from(weights)
        return replace(self._current, model=model, metrics=self._metrics_now())

    def translator(self) -> Translator:
        """The model as it is now. Further steps do not change it."""
        return Translator(self.snapshot())

    def validate(self) -> CurvePoint:
        """Scores the model on the validation pairs, and adds the result to `metrics`."""
        earlier = [point for point in self.metrics.curve if point.step < self.steps_done]
        translator = self.translator()
        score = evaluate(translator, self.valid, beam_size=1).score
        loss = validation_loss(translator.checkpoint, self.valid)
        since = self.steps_done - (earlier[-1].step if earlier else 0)
        point = CurvePoint(
            step=self.steps_done,
            sentences=self.sentences,
            train_loss=self.mean_loss(since) if self.history else loss,
            valid_loss=loss,
            valid_bleu=score.bleu,
            valid_chrf=score.chrf,
        )
        self.metrics = Metrics(scores={self.scores_name: score}, curve=(*earlier, point))
        return point

    def drawn(self) -> dict[str, Any]:
        """The loss of every stretch of steps, and each validation."""
        stretches = batched(self.history, max(1, len(self.history) // _DRAWN_POINTS))
        losses = [(part[-1].step, fmean(done.loss for done in part)) for part in stretches]
        return self._metrics_now().drawn() | {
            "losses": [(step, loss) for step, loss in losses if math.isfinite(loss)],
            "held_out": self.scores_name != TRAINING_PAIRS,
        }

    def state_dict(self) -> dict[str, Any]:
        return self.learner.state_dict() | {"random": self._random}

    def resume(self, state: dict[str, Any], metrics: Metrics) -> None:
        """Goes on from the last point of `metrics`, at which `state` was taken."""
        self.learner.load_state_dict(state)
        self._random, self.metrics = state["random"], metrics
        self.steps_done = metrics.curve[-1].step if metrics.curve else 0
        seen = islice(self._order, self.steps_done * self.settings.batches_per_step)
        self.sentences = sum(map(len, seen))
        self._anchor_order = islice(self._anchor_order, self.steps_done, None)

    def _metrics_now(self) -> Metrics:
        """Without scores that an earlier step earned."""
        curve = self.metrics.curve
        return self.metrics if curve and curve[-1].step == self.steps_done else Metrics(curve=curve)

    @contextmanager
    def _own_random_numbers(self) -> Iterator[None]:
        """So that neither another run nor the caller's own code changes this run's result."""
        with _RANDOM, torch.random.fork_rng(devices=[]):
            torch.set_rng_state(self._random)
            yield
            self._random = torch.get_rng_state()


def _diverged(what: str, step: int) -> TrainingError:
    return TrainingError(
        f"{what} turned NaN or infinite by step {step:,}: the updates diverged, so lower "
        "learning_rate. Any model saved before is unchanged."
    )
