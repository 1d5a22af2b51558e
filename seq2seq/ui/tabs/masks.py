"""The Masks tab."""

from typing import Annotated, Any

from pydantic import Field

from seq2seq.errors import InputError
from seq2seq.probes.grid import explain_sequence_mask
from seq2seq.probes.loss import LossView, book_loss_example, loss_of_pairs
from seq2seq.probes.padding import PaddingView, padding_drift
from seq2seq.translator import Translator
from seq2seq.ui.requests import Request, SentenceRequest, Text


class Grid(Request):
    view = "grid"
    values: list[Any]
    valid_len: list[Annotated[int, Field(ge=-(10**9), le=10**9)]]
    fill: str = Field(max_length=40)  # text, since JSON has no -inf

    def answer(self, translator: Translator) -> dict[str, Any]:
        try:
            fill = float(self.fill)
        except ValueError:
            raise InputError("The fill value must be a number, inf or nan.", "fill") from None
        steps = explain_sequence_mask(self.values, self.valid_len, fill)
        return vars(steps) | {"result": _as_text(steps.result), "fill": _as_text(fill)}


def _as_text(value: Any) -> Any:
    return list(map(_as_text, value)) if isinstance(value, list) else f"{value:.12g}"


class Loss(Request):
    view = "loss"
    pairs: list[tuple[Text, Text]] | None  # None is the book's example
    num_steps: int | None = None
    masked: bool = True

    def cost(self, translator: Translator) -> int:
        pairs = self.pairs or []
        return len(pairs) * max([self.num_steps or 0, *(len(a + b) // 4 for a, b in pairs)])

    def answer(self, translator: Translator) -> LossView:
        if self.pairs is None:
            return book_loss_example(self.num_steps or 4, self.masked)
        return loss_of_pairs(translator, self.pairs, self.num_steps, self.masked)


class Padding(SentenceRequest):
    view = "padding"
    pads: int

    def cost(self, translator: Translator) -> int:
        return 3 * super().cost(translator)

    def answer(self, translator: Translator) -> PaddingView:
        return padding_drift(translator, self.chosen(translator), self.pads)
