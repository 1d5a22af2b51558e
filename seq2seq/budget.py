"""What one piece of work may spend on a model. Each call of the model is priced before it runs.

Only the server sets a budget. Without one, the functions here do nothing.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal

from seq2seq.errors import BudgetError

Side = Literal["encoder", "decoder"]

# Rough prices for one core. The clock has the last word.
_SECONDS_A_WEIGHT = 5e-11
_SECONDS_A_VALUE = 5e-10
_SECONDS_A_LAYER = 5e-6
_IDLE_ROWS = 3  # reading the weights costs as much as this many more rows
_LOGIT_COPIES = 6  # held at once by the loss and its gradient, the hungriest use
_GATE_COPIES = 6  # of one sentence's gates in every layer, held by the diagram
_TEXT_COPIES = 8  # of each token that is written, on its way into the reply


@dataclass(frozen=True)
class Budget:
    seconds: float
    memory_bytes: int


@dataclass(frozen=True)
class Shape:
    """What a model's costs depend on."""

    weights: dict[Side, int]  # that one position is multiplied by
    copied_weights: int  # that torch's own layers hold again, where the quick route is not taken
    layers: dict[Side, int]
    units: dict[Side, int]  # of a layer
    gates: int  # the values that a unit works out at each step
    embed_size: int
    attention: bool | Literal["additive"]
    target_vocab_size: int
    longest_token: int  # in bytes

    def values(self, side: Side) -> int:
        """How many numbers are held for one position."""
        logits = _LOGIT_COPIES * self.target_vocab_size if side == "decoder" else 0
        # The encoder's outputs are also turned into the decoder's keys and values.
        units = max(self.units[side], self.units["decoder"])
        return 6 * self.embed_size + 3 * max(self.gates, 4) * units + logits

    def seconds(self, side: Side, rows: int, steps: int, source_steps: int) -> float:
        products = self.weights[side] * _SECONDS_A_WEIGHT + self.layers[side] * _SECONDS_A_LAYER
        position = products + self.values(side) * _SECONDS_A_VALUE
        if side == "decoder" and self.attention:
            each = _SECONDS_A_VALUE if self.attention == "additive" else _SECONDS_A_WEIGHT
            position += 3 * source_steps * self.units[side] * each
        return (rows + _IDLE_ROWS) * steps * position

    def memory_bytes(self, side: Side, rows: int, steps: int, source_steps: int) -> int:
        row = steps * self.values(side)
        if side == "decoder" and self.attention:  # keys, values and weights, and a copy of each
            copies = 6 if self.attention == "additive" else 4  # with a sum and its tanh
            row += source_steps * (copies * self.units[side] + 4 * steps)
        recorded = _GATE_COPIES * steps * self.layers[side] * self.gates * self.units[side]
        return 4 * (rows * row + recorded)


class _Meter:
    def __init__(self, budget: Budget, shape: Shape) -> None:
        self._budget, self._shape = budget, shape
        self._started = time.monotonic()
        self._priced_seconds = 0.0
        self._held_bytes = 0
        self._source_steps = 0

    def charge(self, side: Side, rows: int, steps: int) -> None:
        if side == "encoder":
            self._source_steps = steps
        else:
            self._held_bytes += _TEXT_COPIES * rows * steps * self._shape.longest_token
        self.check_memory(side, rows, steps)
        price = self._shape.seconds(side, rows, steps, self._source_steps)
        self.check_clock(price)
        self._priced_seconds += price

    def check_clock(self, price: float = 0) -> None:
        spent = max(self._priced_seconds, time.monotonic() - self._started)
        if spent + price > self._budget.seconds:
            raise BudgetError(f"{self._budget.seconds:g} seconds")

    def hold_copied_weights(self) -> None:
        self._held_bytes += 4 * self._shape.copied_weights

    def check_memory(self, side: Side, rows: int, steps: int) -> None:
        needed = self._shape.memory_bytes(side, rows, steps, self._source_steps)
        if needed + self._held_bytes > self._budget.memory_bytes:
            raise BudgetError(f"{self._budget.memory_bytes / 1e6:g} MB of memory")


_METER: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def within(budget: Budget, shape: Shape) -> Iterator[None]:
    token = _METER.set(_Meter(budget, shape))
    try:
        yield
    finally:
        _METER.reset(token)


def charge(side: Side, rows: int, steps: int) -> None:
    """Raises BudgetError unless the encoder or decoder can afford tokens of this shape."""
    if meter := _METER.get():
        meter.charge(side, rows, steps)


def check_clock() -> None:
    """Between the steps of one call, which a busy machine can make far slower than its price."""
    if meter := _METER.get():
        meter.check_clock()


def reserve_copied_weights() -> None:
    """For code that calls the model's own layers, and not their quick stand-ins."""
    if meter := _METER.get():
        meter.hold_copied_weights()


def reserve_logits(rows: int, steps: int) -> None:
    """For code that keeps the logits of many calls, each of which looks small to `charge`."""
    if meter := _METER.get():
        meter.check_memory("decoder", rows, steps)
