"""Everything that decides a training run, and the presets."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import Field, ValidationError, model_validator

from seq2seq.checkpoint.config import Config, Language, Layers, Record, TokenizerKind, first_problem
from seq2seq.errors import TrainingError
from seq2seq.limits import MAX_SENTENCE_TOKENS

_SIZES = {name for name, field in Layers.model_fields.items() if field.is_required()}


def _attention(embed_size: int, num_hiddens: int, encoder_layers: int) -> Layers:
    return Layers(
        embed_size=embed_size,
        num_hiddens=num_hiddens,
        encoder_layers=encoder_layers,
        decoder_layers=1,
        bidirectional=True,
        attention=True,
        tied_embeddings=True,
    )


class Settings(Record):
    source_language: Language | None = None
    target_language: Language | None = None

    # With a model to start from, these are that model's.
    layers: Layers = _attention(192, 256, 1)
    vocab_size: int = Field(default=4000, ge=300)
    tokenizer: TokenizerKind = "sentencepiece"
    reverse_source: bool = False
    # Read as the book does: each line whole, with no text rules, padded to this many tokens.
    num_steps: int | None = Field(default=None, ge=2, le=MAX_SENTENCE_TOKENS)
    mask_source: bool = True  # the encoder skips its padding

    mask_loss: bool = True
    teacher_forcing: float = Field(default=1.0, ge=0, le=1)  # the share of inputs that are labels

    max_tokens: int = Field(default=64, ge=4, le=MAX_SENTENCE_TOKENS)  # a side, <eos> included
    source_noise: float = Field(default=0.1, ge=0, le=1)  # sources that lose capitals or full stop

    steps: int = Field(default=3600, ge=1)
    batch_tokens: int = Field(default=1500, ge=1)  # target tokens
    batch_size: int | None = Field(default=None, ge=1)  # sentences, in place of batch_tokens
    batches_per_step: int = Field(default=1, ge=1)
    learning_rate: float = Field(default=4e-3, gt=0)  # AdamW's
    muon_learning_rate: float | None = Field(default=None, gt=0)  # puts inner matrices under Muon
    warmup_steps: int = Field(default=150, ge=0)
    decay_share: float = Field(default=0.7, gt=0, le=1)  # the last steps, over which it falls to 0
    weight_decay: float = Field(default=0.05, ge=0)
    clip_norm: float = Field(default=1.0, gt=0)
    dropout: float = Field(default=0.0, ge=0, lt=1)
    label_smoothing: float = Field(default=0.02, ge=0, lt=1)
    precision: Literal["auto", "fp32"] = "auto"
    validate_every: int = Field(default=400, ge=1)
    keep_best_by: Literal["chrf", "loss"] = "chrf"
    seed: int = Field(default=0, ge=0, lt=2**63)

    @model_validator(mode="after")
    def _has_padding_to_unmask(self) -> "Settings":
        if self.num_steps is None and not (self.mask_loss and self.mask_source):
            raise ValueError("without a mask, num_steps must say how far each sentence is padded")
        return self

    def languages(self, parent: Config | None) -> tuple[str | None, str | None]:
        """Those given here, or else the parent model's."""
        source, target = parent.languages if parent else (None, None)
        return self.source_language or source, self.target_language or target


PRESETS: dict[str, dict[str, Any]] = {
    "small": {},
    "quick": {
        "layers": _attention(96, 128, 1),
        "vocab_size": 2000,
        "steps": 1200,
        "batch_tokens": 1000,
        "learning_rate": 8e-3,
        "warmup_steps": 50,
        "validate_every": 300,
    },
    "classic": {
        "layers": Layers(embed_size=128, num_hiddens=320, encoder_layers=2, decoder_layers=2),
        "steps": 12000,
        "dropout": 0.1,
        "validate_every": 1000,
    },
    # A rate that suits a fresh model would wipe out what a trained one knows.
    "fine-tune": {
        "steps": 300,
        "learning_rate": 3e-4,
        "warmup_steps": 30,
        "dropout": 0.1,
        "validate_every": 100,
    },
}


def preset_for(parent: object) -> str:
    """The default, which depends on whether there is a model to start from."""
    return "fine-tune" if parent else "small"


def resolve_settings(
    preset: str | Settings, path: Path | None = None, **overrides: Any
) -> Settings:
    """A preset, then a YAML file over it, then the overrides that are not None."""
    if isinstance(preset, Settings):
        chosen = preset.model_dump()
    elif preset in PRESETS:
        chosen = Settings.model_validate(PRESETS[preset]).model_dump()
    else:
        raise TrainingError(f"There is no preset {preset!r}; choose from {', '.join(PRESETS)}.")
    given = {name: value for name, value in overrides.items() if value is not None}
    for changes in (_read(path) if path else {}, given):
        layers = changes.get("layers")
        if isinstance(layers, dict) and not layers.keys() >= _SIZES:  # not a model, but a change
            changes["layers"] = dict(chosen["layers"]) | layers
        chosen |= changes
    try:
        return Settings.model_validate(chosen)
    except ValidationError as error:
        raise TrainingError(f"A setting is not valid ({first_problem(error)}).") from error


def parse_changes(assignments: Iterable[str]) -> dict[str, Any]:
    """From the command's words, such as `teacher_forcing=0.5` and `layers.cell=lstm`."""
    changes: dict[str, Any] = {}
    for assignment in assignments:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals or name.partition(".")[0] not in Settings.model_fields or name == "layers":
            raise TrainingError(f"{assignment!r} does not set a setting, as layers.cell=lstm does.")
        table = changes.setdefault("layers", {}) if name.startswith("layers.") else changes
        table[name.removeprefix("layers.")] = value  # pydantic reads "0.5" and "false"
    return changes


def _read(path: Path) -> dict[str, Any]:
    try:
        written = yaml.safe_load(path.read_bytes()) or {}
    except (OSError, yaml.YAMLError) as error:
        raise TrainingError(f"Cannot read {path}: {' '.join(str(error).split())}") from error
    if not isinstance(written, dict) or not isinstance(written.get("layers", {}), dict):
        raise TrainingError(f"{path} must hold lines of the form `setting: value`.")
    return written
