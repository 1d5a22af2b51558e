"""Two runs side by side, as a record for the page, a notebook or an exported file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from seq2seq.errors import InputError
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.recipe import Recipe, Value
from seq2seq.playground.run import Frame, Run
from seq2seq.playground.tasks import Sample, Task, built_in
from seq2seq.views.notebook import Drawn


@dataclass(frozen=True)
class RunRecord:
    name: str  # of its model, on the page
    value: Value  # of the setting that is compared
    parameters: int
    frames: list[Frame]


@dataclass(frozen=True)
class Experiment(Drawn):
    exercise: str | None  # None once its settings have been changed
    task: str
    metric: str
    setting: str
    steps: int
    left_out: int  # pairs that were too long to train on
    samples: Sequence[Sample]
    runs: list[RunRecord]


def recipes(task: str, shared: Mapping[str, Any], setting: str, value: Any) -> list[Recipe]:
    if setting == "steps":
        raise InputError("The two runs are compared step by step, so they share `steps`.")
    return [Recipe.of(task, shared), Recipe.of(task, {**shared, setting: value})]


def record(runs: Sequence[Run], setting: str, skip: int = 0) -> Experiment:
    """What both runs have reached, without the first `skip` frames."""
    task, reached = runs[0].task, min(len(run.frames) for run in runs)
    parts = [
        RunRecord(
            run.recipe.name, run.recipe.values[setting], run.parameters, run.frames[skip:reached]
        )
        for run in runs
    ]
    exercise = _exercise_of([run.recipe for run in runs])
    steps, left_out = runs[0].steps, max(run.left_out for run in runs)
    return Experiment(
        exercise, task.name, task.metric, setting, steps, left_out, task.samples, parts
    )


def experiment(exercise: str, **settings: Any) -> Experiment:
    """Trains an exercise's two runs. `settings`, and `task`, replace those that they share."""
    if exercise not in EXERCISES:
        raise InputError(f"There is no exercise {exercise!r}; choose from {', '.join(EXERCISES)}.")
    chosen = EXERCISES[exercise]
    task = built_in(settings.pop("task", chosen.task))
    pair = recipes(task.name, {**chosen.shared, **settings}, chosen.setting, chosen.value)
    return record([finished(recipe, task) for recipe in pair], chosen.setting)


def finished(recipe: Recipe, task: Task) -> Run:
    """On one thread, as on the page: with more, sums round differently, and it is no quicker."""
    run, threads = Run(recipe, task), torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        while not run.is_over:
            run.advance()
    finally:
        torch.set_num_threads(threads)
    return run


def _exercise_of(pair: list[Recipe]) -> str | None:
    """Every seed counts, as each exercise was measured with all of them."""
    seed = pair[0].values["seed"]
    for name, one in EXERCISES.items():
        if pair == recipes(one.task, {**one.shared, "seed": seed}, one.setting, one.value):
            return name
    return None
