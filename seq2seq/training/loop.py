"""The training run: steps, validation, keeping the best model, resuming."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

import torch

from seq2seq.checkpoint.card import Parent
from seq2seq.checkpoint.config import CurvePoint, Metrics
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import TrainingError
from seq2seq.training.batches import Examples, roughen
from seq2seq.training.device import choose_device
from seq2seq.training.folder import RunFolder
from seq2seq.training.learner import Learner
from seq2seq.training.prepare import hold_out, name_of_scores, starting_point
from seq2seq.training.settings import Settings
from seq2seq.training.validation import Validation, diverged

_STEPS_BETWEEN_LOOKS = 10


def train(
    pairs: Sequence[Pair],
    folder: Path,
    settings: Settings,
    *,
    valid: Sequence[Pair] | None = None,
    parent: Checkpoint | None = None,
    parent_name: str | None = None,
    device: str | None = None,
    overwrite: bool = False,
    say: Callable[[str], None] = print,
    on_progress: Callable[[int, float], None] = lambda step, loss: None,
) -> Metrics:
    """Leaves in `folder` the model that did best in validation. The same call again resumes."""
    chosen_device = choose_device(device, say)
    origin = Parent(parent_name, parent.card) if parent else None
    with RunFolder(folder, _fingerprint(settings, pairs, valid, parent), origin) as run:
        saved = run.claim(overwrite)
        if run.step == settings.steps:
            say(f"This run has already finished in {folder}.")
            return run.metrics
        if valid is None:
            pairs, valid = hold_out(pairs, say)
        validation = Validation(valid, name_of_scores(pairs, valid, say), settings, say)

        torch.manual_seed(settings.seed)
        current = starting_point(pairs, settings, parent)
        examples = _examples(pairs, current, settings, say)
        learner = Learner(current.model, settings, chosen_device)
        if saved:
            learner.load_state_dict(saved)
            say(f"Resuming from step {run.step:,}.")
        run.save_state(learner.state_dict())  # finds a full disk before any time is spent

        for point in _learn(learner, examples, run.step, on_progress):
            run.record(*validation.judge(current, point, run.metrics))
            run.save_state(learner.state_dict())
        return run.metrics


def _learn(
    learner: Learner, examples: Examples, done: int, on_progress: Callable[[int, float], None]
) -> Iterator[CurvePoint]:
    """Takes the steps after the first `done`, and pauses each time that a validation is due."""
    settings = learner.settings
    order = examples.forever(settings.batch_tokens, settings.seed)
    sentences = sum(map(len, islice(order, done * settings.batches_per_step)))
    losses = []
    for step in range(done + 1, settings.steps + 1):
        chosen = islice(order, settings.batches_per_step)
        batches = [examples.batch(rows, learner.device) for rows in chosen]
        losses.append(learner.step(batches, step - 1))
        sentences += sum(len(batch.labels) for batch in batches)
        validating = step % settings.validate_every == 0 or step == settings.steps
        if validating or step % _STEPS_BETWEEN_LOOKS == 0:
            on_progress(step, _finite_mean(losses[-_STEPS_BETWEEN_LOOKS:], step))
        if validating:
            yield CurvePoint(step=step, sentences=sentences, train_loss=_finite_mean(losses, step))
            losses = []


def _examples(
    pairs: Sequence[Pair], current: Checkpoint, settings: Settings, say: Callable[[str], None]
) -> Examples:
    rough = roughen(pairs, settings.source_noise, settings.seed)
    examples = Examples(rough, current.codec, settings.max_tokens)
    if not examples:
        raise TrainingError(f"Every pair is longer than max_tokens, {settings.max_tokens}.")
    if len(examples) < len(pairs):
        say(f"Left out {len(pairs) - len(examples):,} pairs over {settings.max_tokens} tokens.")
    architecture = current.config.architecture
    say(
        f"Training {architecture.count_parameters():,} parameters on {len(examples):,} pairs, "
        f"with a vocabulary of {architecture.target_vocab_size:,}."
    )
    return examples


def _finite_mean(losses: Sequence[float], step: int) -> float:
    """A step that overflowed was skipped, and does no harm unless all of them do."""
    finite = list(filter(math.isfinite, losses))
    if not finite:
        raise diverged("The loss", step)
    return fmean(finite)


def _fingerprint(
    settings: Settings,
    pairs: Sequence[Pair],
    valid: Sequence[Pair] | None,
    parent: Checkpoint | None,
) -> str:
    digest = hashlib.sha256(settings.model_dump_json().encode())
    for source, target in (*pairs, ("", ""), *(valid or ())):
        digest.update(f"{source}\t{target}\n".encode())
    for weight in parent.model.parameters() if parent else ():
        digest.update(weight.detach().numpy().tobytes())
    return digest.hexdigest()
