"""All that decides one run. A recipe's name spells it out, so a name is enough to repeat it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from seq2seq.checkpoint.config import Layers
from seq2seq.errors import InputError
from seq2seq.limits import MAX_SENTENCE_TOKENS
from seq2seq.playground.tasks import Task
from seq2seq.training.settings import Settings

PREFIX = "run:"

Value = str | int | float | bool | None

# Each setting's default, and all that it may be. These lists also bound a run's size.
KNOBS: dict[str, tuple[Value, tuple[Value, ...]]] = {
    "cell": ("gru", ("gru", "lstm", "rnn")),
    "attention": ("none", ("none", "dot", "additive")),
    "output_layer": ("linear", ("linear", "mlp")),
    "bidirectional": (False, (False, True)),
    "embed_size": (32, (8, 16, 32, 64)),
    "num_hiddens": (64, (16, 32, 64, 128)),
    "encoder_hiddens": (None, (None, 16, 32, 64, 128)),
    "encoder_layers": (1, (1, 2)),
    "decoder_layers": (1, (1, 2)),
    "mask_loss": (True, (True, False)),
    "mask_source": (True, (True, False)),
    "num_steps": (None, (None, 20, 30, 40)),
    "reverse_source": (False, (False, True)),
    "teacher_forcing": (1, (1, 0.75, 0.5, 0.25, 0)),
    "learning_rate": (0.01, (0.001, 0.003, 0.01, 0.03, 0.1, 0.3)),
    "batch_size": (64, (8, 16, 32, 64, 128)),
    "dropout": (0, (0, 0.1, 0.3, 0.5)),
    "steps": (320, (80, 160, 320, 640, 1280)),
    "seed": (0, (0, 1, 2, 3, 4)),
}
DEFAULTS = {name: default for name, (default, _) in KNOBS.items()}
_ATTENTION: dict[Value, bool | str] = {"none": False, "dot": True, "additive": "additive"}


@dataclass(frozen=True)
class Recipe:
    task: str
    changes: tuple[tuple[str, Value], ...]  # from the defaults, in the order of KNOBS

    @classmethod
    def of(cls, task: str, settings: Mapping[str, Any]) -> "Recipe":
        chosen = DEFAULTS | {name: _choice(name, value) for name, value in settings.items()}
        if chosen["attention"] == "additive" and chosen["output_layer"] != "linear":
            raise InputError(
                "The book's additive decoder has a linear output layer; change one of the two.",
                "additive_output",
            )
        return cls(task, tuple(item for item in chosen.items() if item not in DEFAULTS.items()))

    @classmethod
    def named(cls, name: str) -> "Recipe":
        """The recipe whose `name` is, say, `run:dates,cell=lstm,mask_loss=false`."""
        task, *parts = name.removeprefix(PREFIX).split(",")
        return cls.of(task, dict(part.partition("=")[::2] for part in parts))

    @property
    def name(self) -> str:
        changes = (f"{name}={_spelt(value)}" for name, value in self.changes)
        return ",".join([PREFIX + self.task, *changes])

    @property
    def values(self) -> dict[str, Any]:
        return DEFAULTS | dict(self.changes)

    def settings(self, task: Task) -> Settings:
        """What `seq2seq train` would need to make the same model."""
        values = self.values
        layers = {name: values.pop(name) for name in list(values) if name in Layers.model_fields}
        layers["attention"] = _ATTENTION[layers["attention"]]
        plain = {
            "max_tokens": MAX_SENTENCE_TOKENS,
            "source_noise": 0,
            "label_smoothing": 0,
            "weight_decay": 0,
            "warmup_steps": 10,
            "decay_share": 0.3,
            "precision": "fp32",
            "validate_every": values["steps"],
        }
        given = {name: value for name, value in values.items() if value is not None}
        return Settings.model_validate({"layers": layers, **plain, **task.reading, **given})


def _spelt(value: Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _choice(name: str, value: Any) -> Value:
    """The listed value that equals this one, or is spelt like it."""
    if name not in KNOBS:
        raise InputError(f"There is no setting {name[:40]!r}; choose from {', '.join(KNOBS)}.")
    _, choices = KNOBS[name]
    for choice in choices:
        if value in (choice, _spelt(choice)):
            return choice
    raise InputError(f"{name} must be one of {', '.join(map(_spelt, choices))}.")
