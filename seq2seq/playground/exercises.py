"""The chapter's exercises. `benchmarks/exercises.py` checks what the page says about each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from seq2seq.playground.recipe import Value


@dataclass(frozen=True)
class Exercise:
    """The first run has the `shared` settings. The second also has `setting` at `value`."""

    task: str
    setting: str
    value: Value
    shared: Mapping[str, Value] = field(default_factory=dict)


EXERCISES = {
    "tuning": Exercise("grammar", "num_hiddens", 32),
    "loss_mask": Exercise("dates", "mask_loss", False, {"num_steps": 40}),
    "unequal": Exercise("dates", "encoder_hiddens", 32),
    "teacher_forcing": Exercise("dates", "teacher_forcing", 0),
    "lstm": Exercise("dates", "cell", "lstm"),
    "output_layer": Exercise("dates", "output_layer", "mlp"),
    "source_mask": Exercise("dates", "mask_source", False, {"num_steps": 40}),
    "attention": Exercise("colours", "attention", "dot", {"num_hiddens": 32}),
    "reversed": Exercise("colours", "reverse_source", True, {"num_hiddens": 32}),
}
