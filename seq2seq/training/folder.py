"""The output folder of a run: whose it is, its best model, and the state that a resume needs."""

import io
import pickle
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import filelock
import torch

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.card import Parent, default_card, with_figures_of
from seq2seq.checkpoint.config import Metrics
from seq2seq.checkpoint.files import write_whole, writing_to
from seq2seq.checkpoint.folder import CARD, METRICS, Checkpoint
from seq2seq.errors import CheckpointError, TrainingError

STATE = "training-state.pt"
LOCK = ".training.lock"


class RunFolder:
    """One run holds the folder from `with` to its end. `fingerprint` tells runs apart."""

    def __init__(self, path: Path, fingerprint: str, parent: Parent | None) -> None:
        self.path = path
        self.metrics = Metrics()
        self._fingerprint = fingerprint
        self._parent = parent
        self._replacing = False  # the folder's card is still another model's
        self._lock = filelock.FileLock(path / LOCK)

    def __enter__(self) -> Self:
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=0)
            except filelock.Timeout:
                raise TrainingError(
                    f"Another run is training in {self.path}; wait, or choose another folder."
                ) from None
        return self

    def __exit__(self, *details: object) -> None:
        self._lock.release()

    @property
    def step(self) -> int:
        """That of the last validation, from which a run resumes."""
        return self.metrics.curve[-1].step if self.metrics.curve else 0

    def claim(self, overwrite: bool) -> dict[str, Any] | None:
        """The learner's saved state, if this run has one. Refuses someone else's work."""
        held = [name for name in checkpoint.FILES if (self.path / name).exists()]
        if overwrite:
            self._replacing = CARD in held
        elif (self.path / STATE).exists():
            return self._resume()
        elif held:
            raise self._refusal(f"holds a {held[0]} that this run did not make")
        return None

    def record(self, metrics: Metrics, best: Checkpoint | None) -> None:
        """Writes the metrics, and the model if there is a new best. Edits to the card are kept."""
        files = {METRICS: metrics.to_bytes()}
        if best:
            card = default_card(best.config, metrics, self._parent)
            files = replace(best, metrics=metrics, card=card).files()
            with writing_to(self.path):
                if (self.path / CARD).exists() and not self._replacing:
                    files[CARD] = with_figures_of(files[CARD], (self.path / CARD).read_bytes())
        write_whole(self.path, files)
        self.metrics, self._replacing = metrics, False

    def save_state(self, learner: dict[str, Any]) -> None:
        state = {
            "fingerprint": self._fingerprint,
            "metrics": self.metrics.model_dump_json(),
            "replacing": self._replacing,
            "learner": learner,
        }
        buffer = io.BytesIO()
        torch.save(state, buffer)
        write_whole(self.path, {STATE: buffer.getvalue()})

    def _resume(self) -> dict[str, Any]:
        try:
            state = torch.load(self.path / STATE, "cpu", weights_only=True)
            fingerprint, learner = state["fingerprint"], state["learner"]
        except (OSError, RuntimeError, EOFError, LookupError, pickle.UnpicklingError) as error:
            raise self._refusal(f"holds a damaged {STATE}") from error
        if fingerprint != self._fingerprint:
            raise self._refusal("holds a run with other data or settings")
        self.metrics = Metrics.model_validate_json(state["metrics"])
        self._replacing = state.get("replacing", False)
        if self.step:
            self._check_best_model()
        return learner

    def _check_best_model(self) -> None:
        """The state has the last weights, not the best, so it cannot bring a lost model back."""
        try:
            curve = checkpoint.load(self.path).metrics.curve
        except CheckpointError as error:
            raise self._refusal(f"has lost this run's model ({str(error).rstrip('.')})") from error
        if curve[: len(self.metrics.curve)] != self.metrics.curve:
            raise self._refusal(f"no longer holds this run's {METRICS}")

    def _refusal(self, cause: str) -> TrainingError:
        return TrainingError(
            f"{self.path} {cause}; choose another folder, or pass --overwrite to start afresh here."
        )
