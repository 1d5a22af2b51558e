"""The runs of everyone on a server: shared, bounded, and trained only while someone watches.

One thread trains them all, so however many people press play, the other cores stay free.
"""

import logging
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from threading import Lock

import torch

from seq2seq.corpus.pairs import Pair
from seq2seq.errors import BusyError, InputError, Seq2SeqError, TrainingError
from seq2seq.limits import MAX_RUN_SECONDS
from seq2seq.playground.recipe import Recipe
from seq2seq.playground.run import Run
from seq2seq.playground.tasks import OWN, Task, built_in, from_pairs

WATCH_SECONDS = 3  # a viewer who has not asked again by then has left
AT_ONCE = 3  # experiments that take turns; the rest wait
LONGEST_LINE = 16
KEPT_RUNS = 64
KEPT_PARAMETERS = 6_000_000
KEPT_TASKS = 32
_TURN_SECONDS = 0.05


@dataclass(frozen=True)
class _Wish:
    """Equal for all who watch one experiment, so a class takes one place in the line."""

    runs: tuple[Run, ...]
    whole: bool  # or only the first frame

    def next_run(self) -> Run | None:
        """The one that is behind, so that the curves grow together."""
        if any(run.error for run in self.runs):
            return None
        wanted = (run for run in self.runs if not run.is_over and (self.whole or not run.frames))
        return min(wanted, key=lambda run: len(run.frames), default=None)


class Playground:
    """No method waits for training."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._runs: OrderedDict[Recipe, Run] = OrderedDict()  # the least recently watched first
        self._own_tasks: OrderedDict[str, Task] = OrderedDict()
        self._viewers: dict[Hashable, tuple[_Wish, float]] = {}  # in order of arrival
        self._lock = Lock()
        self._trainer = ThreadPoolExecutor(1, "playground", torch.set_num_threads, (1,))
        self.is_training = False

    def keep_pairs(self, pairs: Sequence[Pair]) -> Task:
        """Only the task's name leads to these pairs or to their runs, and it cannot be guessed."""
        task = from_pairs(pairs, OWN + secrets.token_hex(16))
        with self._lock:
            self._own_tasks[task.name] = task
            if len(self._own_tasks) > KEPT_TASKS:
                self._own_tasks.popitem(last=False)
        return task

    def watch(
        self, viewer: Hashable, recipes: Sequence[Recipe], whole: bool = True
    ) -> tuple[Sequence[Run], int]:
        """The runs, and their place among those that wait: 0 if they are training or over.

        They train for as long as the viewer goes on asking for them and for nothing else.
        """
        with self._lock:
            runs = {recipe: self._run(recipe) for recipe in recipes}
            wish = _Wish(tuple(runs[recipe] for recipe in recipes), whole)
            if viewer in self._viewers and self._viewers[viewer][0] != wish:
                del self._viewers[viewer]
            line, place = self._line(), 0
            if wish.next_run():
                place = line.index(wish) if wish in line else len(line)
                if place >= LONGEST_LINE:
                    raise BusyError("Many people are training; your runs will start in a moment.")
                self._viewers[viewer] = wish, self._clock()
                if not self.is_training:
                    self.is_training = True
                    self._trainer.submit(self._train)
            for recipe, run in runs.items():
                self._runs[recipe] = run
                self._runs.move_to_end(recipe)
            self._forget_oldest()
        return wish.runs, max(0, place + 1 - AT_ONCE)

    @property
    def audience(self) -> int:
        return len(self._viewers)

    def leave(self, viewer: Hashable) -> None:
        with self._lock:
            self._viewers.pop(viewer, None)

    def _run(self, recipe: Recipe) -> Run:
        if recipe.task in self._own_tasks:
            self._own_tasks.move_to_end(recipe.task)
        if recipe in self._runs:
            return self._runs[recipe]
        if not recipe.task.startswith(OWN):
            return Run(recipe, built_in(recipe.task))
        if recipe.task not in self._own_tasks:
            raise InputError(
                "Pasted pairs are kept for a while, and only for the browser tab that pasted them. "
                "Train on them again on the Train tab.",
                "pairs_forgotten",
            )
        return Run(recipe, self._own_tasks[recipe.task])

    def _line(self) -> list[_Wish]:
        """What is still to be trained, the oldest wish first."""
        left = self._clock() - WATCH_SECONDS
        self._viewers = {
            viewer: (wish, asked)
            for viewer, (wish, asked) in self._viewers.items()
            if asked > left and wish.next_run()
        }
        return list(dict.fromkeys(wish for wish, _ in self._viewers.values()))

    def _forget_oldest(self) -> None:
        watched = {run for wish, _ in self._viewers.values() for run in wish.runs}
        parameters = sum(run.parameters for run in self._runs.values())
        for run in [run for run in self._runs.values() if run not in watched]:
            if len(self._runs) <= KEPT_RUNS and parameters <= KEPT_PARAMETERS:
                return
            parameters -= self._runs.pop(run.recipe).parameters

    def _train(self) -> None:
        for turn in count():
            with self._lock:
                active = self._line()[:AT_ONCE]
                if not active:
                    self.is_training = False
                    return
            wish, end = active[turn % len(active)], time.monotonic() + _TURN_SECONDS
            while time.monotonic() < end and (run := wish.next_run()):
                _advance(run)


def _advance(run: Run) -> None:
    try:
        if run.seconds > MAX_RUN_SECONDS:
            raise TrainingError(
                f"A run may train for {MAX_RUN_SECONDS} s; choose fewer steps or a smaller model.",
                "run_time",
            )
        run.advance()
    except Seq2SeqError as error:
        run.fail(error)
    except Exception:  # the other runs must go on
        logging.getLogger(__name__).exception("A run failed.")
        run.fail(TrainingError("The run failed; the server's log says why."))
