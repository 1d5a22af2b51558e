"""The output folder of a run: whose it is, and the state that a resume needs."""

import io
import pickle
from pathlib import Path
from typing import Any

import torch

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.files import write_whole
from seq2seq.errors import TrainingError

STATE = "training-state.pt"


def resumable_state(folder: Path, fingerprint: str, overwrite: bool) -> dict[str, Any] | None:
    """This run's saved state, if any. Refuses a folder that holds someone else's work."""
    if overwrite:
        return None
    advice = "choose another folder, or pass --overwrite to replace it"
    if (folder / STATE).exists():
        try:
            state: dict[str, Any] = torch.load(folder / STATE, "cpu", weights_only=True)
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise TrainingError(f"{folder / STATE} is damaged; {advice}.") from error
        if state["fingerprint"] != fingerprint:
            raise TrainingError(f"{folder} holds a run with other data or settings; {advice}.")
        return state
    for name in checkpoint.FILES:
        if (folder / name).exists():
            raise TrainingError(f"{folder} holds a {name} that this run did not make; {advice}.")
    return None


def save_state(folder: Path, state: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    torch.save(state, buffer)
    write_whole(folder, {STATE: buffer.getvalue()})
