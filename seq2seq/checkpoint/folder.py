"""The checkpoint folder: one strict reader and one writer."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch
from pydantic import ValidationError
from torch import Tensor

from seq2seq.checkpoint.card import default_card
from seq2seq.checkpoint.config import FORMAT_VERSION, Config, Metrics, first_problem
from seq2seq.checkpoint.files import write_whole, writing_to
from seq2seq.errors import CheckpointError
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.text.codec import TextCodec

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.model"
CARD = "README.md"
METRICS = "metrics.json"
REQUIRED_FILES = (CONFIG, WEIGHTS, TOKENIZER)
FILES = (*REQUIRED_FILES, CARD, METRICS)
_EDITABLE = ("beam_size", "examples")


@dataclass
class Checkpoint:
    config: Config
    model: EncoderDecoder
    codec: TextCodec
    metrics: Metrics = field(default_factory=Metrics)
    card: str = ""
    checksum: str | None = None  # when it was loaded or last saved

    def files(self) -> dict[str, bytes]:
        """The folder's content; the config comes last, as it makes a folder a checkpoint."""
        return self._serialize()[0]

    def save(self, folder: Path, overwrite: bool = False) -> None:
        """Unless told to `overwrite`, replaces no file but this same model's."""
        files, checksum = self._serialize()
        if not overwrite:
            stored = _stored_checksum(folder)
            changed = _changed_files(folder, files)
            if changed and (not stored or stored not in (checksum, self.checksum)):
                raise CheckpointError(
                    f"{folder} holds a {changed[0]} that is not this model's; "
                    "choose another folder, or pass overwrite=True to replace it."
                )
            # What their owner may have edited since: the card, and the config's editable keys.
            kept = {CARD, CONFIG} if stored == checksum else {CARD}
            files = {name: files[name] for name in files if name not in kept or name not in changed}
        write_whole(folder, files)
        self.checksum = checksum

    def _serialize(self) -> tuple[dict[str, bytes], str]:
        # A book model stays in fp32: rounding could change what it predicts.
        dtype = torch.float32 if self.config.book else torch.float16
        tensors = {
            name: weight.detach().to("cpu", dtype).contiguous()
            for name, weight in self.model.named_parameters()  # a tied matrix comes once
        }
        _check_finite(tensors)
        config = self.config.to_bytes()
        checksum = _checksum(json.loads(config), self.codec.serialized, tensors)
        files = {
            TOKENIZER: self.codec.serialized,
            WEIGHTS: safetensors.torch.save(tensors, {"checksum": checksum}),
            METRICS: self.metrics.to_bytes(),
            CARD: (self.card or default_card(self.config, self.metrics)).encode(),
            CONFIG: config,
        }
        return files, checksum


def _changed_files(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Those that the folder already holds with another content."""
    with writing_to(folder):
        held = [name for name in files if (folder / name).exists()]
        return [name for name in held if (folder / name).read_bytes() != files[name]]


def _stored_checksum(folder: Path) -> str | None:
    try:
        with safetensors.safe_open(folder / WEIGHTS, "pt") as weights:
            return (weights.metadata() or {}).get("checksum")
    except (OSError, safetensors.SafetensorError):
        return None


def read_config(path: Path) -> Config:
    try:
        settings = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise CheckpointError(f"{CONFIG} is damaged: it is not valid JSON.") from error
    version = settings.get("format_version") if isinstance(settings, dict) else None
    if not isinstance(version, int):
        raise CheckpointError(f"This is another kind of model: its {CONFIG} has no format_version.")
    if version > FORMAT_VERSION:
        raise CheckpointError(
            f"This checkpoint has format {version}, newer than the format {FORMAT_VERSION} "
            "that this release reads; upgrade seq2seq-lens."
        )
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        raise CheckpointError(f"{CONFIG} is not valid ({first_problem(error)}).") from error


def load(folder: Path) -> Checkpoint:
    """Reads a folder, or raises CheckpointError: it never gives a model that is partly right."""
    for name in REQUIRED_FILES:
        if not (folder / name).is_file():
            raise CheckpointError(f"{folder.name} is not a whole checkpoint: it has no {name}.")
    try:
        config = read_config(folder / CONFIG)
        tokenizer = (folder / TOKENIZER).read_bytes()
        with safetensors.safe_open(folder / WEIGHTS, "pt") as weights:
            tensors = weights.get_tensors()
            stored_checksum = (weights.metadata() or {}).get("checksum")
        metrics, card = Metrics(), ""
        if (folder / METRICS).exists():
            metrics = Metrics.model_validate_json((folder / METRICS).read_bytes())
        if (folder / CARD).exists():
            card = (folder / CARD).read_text(encoding="utf-8-sig", errors="replace")
    except safetensors.SafetensorError as error:
        raise CheckpointError(f"{WEIGHTS} is cut off or damaged.") from error
    except ValidationError as error:
        raise CheckpointError(f"{METRICS} is not valid ({first_problem(error)}).") from error
    except OSError as error:
        raise CheckpointError(f"Cannot read {folder.name}: {error.strerror}.") from error

    _check_shapes(config, tensors)
    settings = config.model_dump(mode="json", exclude_unset=True)
    if stored_checksum != _checksum(settings, tokenizer, tensors):
        raise CheckpointError(
            f"The checkpoint is damaged: {WEIGHTS}, {TOKENIZER} or {CONFIG} "
            "has changed since they were saved together."
        )
    _check_finite(tensors)
    model = config.build_from(tensors)
    codec = TextCodec(config, tokenizer)
    return Checkpoint(config, model, codec, metrics, card, stored_checksum)


def _check_shapes(config: Config, tensors: Mapping[str, Tensor]) -> None:
    expected = config.architecture.shapes()
    for name in sorted(expected.keys() | tensors.keys()):
        found = tuple(tensors[name].shape) if name in tensors else None
        if found != expected.get(name):
            raise CheckpointError(
                f"{WEIGHTS} does not fit {CONFIG}: {name[:80]} should be "
                f"{expected.get(name, 'absent')} but is {found or 'absent'}."
            )
        if tensors[name].dtype not in (torch.float16, torch.float32):
            raise CheckpointError(f"{WEIGHTS} holds {name} as neither fp16 nor fp32.")


def _check_finite(tensors: Mapping[str, Tensor]) -> None:
    for name, tensor in tensors.items():
        if not all(extreme.isfinite() for extreme in tensor.aminmax()):  # this makes no copy
            raise CheckpointError(f"The weights {name} hold NaN or infinity.")


def _checksum(settings: Mapping[str, Any], tokenizer: bytes, tensors: Mapping[str, Tensor]) -> str:
    """SHA-256 of all that decides the model's probabilities."""
    deciding = {key: value for key, value in settings.items() if key not in _EDITABLE}
    digest = hashlib.sha256(json.dumps(deciding, sort_keys=True).encode() + tokenizer)
    for name in sorted(tensors):
        digest.update(tensors[name].numpy().data)
    return digest.hexdigest()
