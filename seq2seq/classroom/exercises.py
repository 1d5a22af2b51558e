"""The exercises' runs, for an export. The same code gives the same runs, so they are kept."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.constants import HF_ASSETS_CACHE
from pydantic_core import to_json

from seq2seq.checkpoint.files import write_whole
from seq2seq.errors import CheckpointError, InputError
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.experiment import finished, recipes, record
from seq2seq.playground.tasks import built_in

_PACKAGE = Path(__file__).resolve().parent.parent


def chosen_exercises(names: str | Sequence[str] | None) -> list[str]:
    """None means all of them."""
    chosen = list(dict.fromkeys([names] if isinstance(names, str) else names or ()))
    for name in chosen:
        if name not in EXERCISES:
            raise InputError(f"There is no exercise {name!r}; choose from {', '.join(EXERCISES)}.")
    return list(EXERCISES) if names is None else chosen


def record_exercises(names: Sequence[str], say: Callable[[str], object]) -> dict[str, Any]:
    """Each one's `Experiment`, as JSON."""
    folder = Path(HF_ASSETS_CACHE, "seq2seq", "exercises", _fingerprint())
    train = cache(finished)  # several exercises have the same first run
    found = {}
    for number, name in enumerate(names, 1):
        path, one = folder / f"{name}.json", EXERCISES[name]
        with suppress(OSError, ValueError):
            found[name] = json.loads(path.read_bytes())
            continue
        say(f"Training exercise {number} of {len(names)}, {name}. Later exports will reuse it.")
        pair = recipes(one.task, one.shared, one.setting, one.value)
        runs = [train(recipe, built_in(one.task)) for recipe in pair]
        content = to_json(record(runs, one.setting), inf_nan_mode="null")
        found[name] = json.loads(content)
        with suppress(CheckpointError):  # a cache that cannot be written only costs time
            write_whole(folder, {path.name: content})
    return found


def _fingerprint() -> str:
    digest = sha256(torch.__version__.encode())
    for path in sorted(_PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
