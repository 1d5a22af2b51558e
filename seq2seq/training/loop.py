"""A training run in a folder: validating as it goes, keeping the best model, resuming."""

import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from seq2seq.checkpoint.card import Parent
from seq2seq.checkpoint.config import Metrics
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.training.device import choose_device
from seq2seq.training.folder import RunFolder
from seq2seq.training.pairs import GivenPairs, checked_pairs
from seq2seq.training.settings import Settings, preset_for, resolve_settings
from seq2seq.training.trainer import Trainer

_STEPS_BETWEEN_LOOKS = 10


def train(
    pairs: GivenPairs,
    folder: str | os.PathLike[str],
    settings: Settings | str | None = None,
    *,
    valid: GivenPairs | None = None,
    parent: Checkpoint | None = None,
    parent_name: str | None = None,
    anchors: GivenPairs | None = None,
    device: str | None = None,
    overwrite: bool = False,
    say: Callable[[str], None] = print,
    on_progress: Callable[[int, float], None] = lambda step, loss: None,
    **changes: Any,
) -> Metrics:
    """Leaves in `folder` the model that did best in validation. The same call again resumes."""
    settings = resolve_settings(settings or preset_for(parent), **changes)
    pairs, device = checked_pairs(pairs), str(choose_device(device, say))
    valid = None if valid is None else checked_pairs(valid, "valid")
    anchors = None if anchors is None else checked_pairs(anchors, "anchors")
    origin = Parent(parent_name, parent.card) if parent else None
    fingerprint = _fingerprint(settings, pairs, valid, anchors, parent)
    with RunFolder(Path(folder), fingerprint, origin) as run:
        saved = run.claim(overwrite)
        if run.step == settings.steps:
            say(f"This run has already finished in {folder}.")
            return run.metrics
        trainer = Trainer(
            pairs, settings, valid=valid, parent=parent, anchors=anchors, device=device, say=say
        )
        if saved:
            trainer.resume(saved, run.metrics)
            say(f"Resuming from step {run.step:,}.")
        run.save_state(trainer.state_dict())  # finds a full disk before any time is spent

        for done in trainer:
            validating = done.step % settings.validate_every == 0 or done.step == settings.steps
            if validating or done.step % _STEPS_BETWEEN_LOOKS == 0:
                on_progress(done.step, trainer.mean_loss(_STEPS_BETWEEN_LOOKS))
            if validating:
                _validate(trainer, run, say)
                run.save_state(trainer.state_dict())
        return run.metrics


def _validate(trainer: Trainer, run: RunFolder, say: Callable[[str], None]) -> None:
    """Adds a point to the folder's curve, and saves the model if it is the best so far."""
    point, by_chrf = trainer.validate(), trainer.settings.keep_best_by == "chrf"
    curve = trainer.metrics.curve
    is_best = point is max(curve, key=lambda p: (by_chrf and p.valid_chrf, -(p.valid_loss or 0)))
    say(
        f"Step {point.step:,}: loss {point.train_loss:.3f}; {trainer.scores_name}: "
        f"loss {point.valid_loss:.3f}, BLEU {point.valid_bleu:.1f}, chrF {point.valid_chrf:.1f}"
        f"{' (best so far)' if is_best else ''}."
    )
    if is_best:
        run.record(trainer.metrics, trainer.snapshot())
    else:
        run.record(Metrics(scores=run.metrics.scores, curve=curve), None)


def _fingerprint(
    settings: Settings,
    pairs: Sequence[Pair],
    valid: Sequence[Pair] | None,
    anchors: Sequence[Pair] | None,
    parent: Checkpoint | None,
) -> str:
    digest = hashlib.sha256(settings.model_dump_json().encode())
    for source, target in (*pairs, ("", ""), *(valid or ())):
        digest.update(f"{source}\t{target}\n".encode())
    for source, target in anchors or ():
        digest.update(f"{source}\t\t{target}\n".encode())
    for weight in parent.model.parameters() if parent else ():
        digest.update(weight.detach().numpy().tobytes())
    return digest.hexdigest()
