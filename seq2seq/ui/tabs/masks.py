"""The Masks tab."""

from typing import Annotated, Any

from pydantic import Field

from seq2seq import limits
from seq2seq.errors import InputError
from seq2seq.probes.grid import explain_sequence_mask
from seq2seq.probes.loss import book_loss_example, loss_of_pairs
from seq2seq.probes.padding import PaddingView, padding_drift
from seq2seq.translator import Translator
from seq2seq.ui.requests import Request, SentenceRequest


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
        return explain_sequence_mask(self.values, self.valid_len, fill).drawn()


class Loss(Request):
    """A pair that the model cannot read gets its error in place of its row."""

    view = "loss"
    # None is the book's example.
    pairs: list[tuple[str, str]] | None = Field(max_length=limits.MAX_LOSS_PAIRS)
    num_steps: int | None = None
    masked: bool = True

    def cost(self, translator: Translator) -> int:
        pairs = self.pairs or []
        return len(pairs) * max([self.num_steps or 0, *(len(a + b) // 4 for a, b in pairs)])

    def answer(self, translator: Translator) -> dict[str, Any]:
        if self.pairs is None:
            return vars(book_loss_example(self.num_steps or 4, self.masked))
        rows: dict[int, Any] = {}
        readable, longest = {}, 0
        for index, pair in enumerate(self.pairs):
            try:
                longest = max(longest, _longer_side(translator, *pair))
                readable[index] = pair
            except InputError as error:
                rows[index] = {"error": str(error), "kind": error.kind}
        num_steps = self.num_steps
        if readable:
            view = loss_of_pairs(translator, [*readable.values()], num_steps, self.masked)
            num_steps = view.num_steps
            rows.update(zip(readable, view.rows, strict=True))
        ordered = [rows[index] for index in sorted(rows)]
        return {"num_steps": num_steps, "longest": longest, "rows": ordered}


def _longer_side(translator: Translator, source: str, target: str) -> int:
    for text in (source, target):
        limits.check_text(text, limits.MAX_REQUEST_CHARACTERS)
    read, target_ids = translator.reader.read_pair(source, target)
    return max(len(read.ids), len(target_ids))


class Padding(SentenceRequest):
    view = "padding"
    pads: int

    def cost(self, translator: Translator) -> int:
        return 3 * super().cost(translator)

    def answer(self, translator: Translator) -> PaddingView:
        sentence = self.chosen(translator)
        return padding_drift(translator, sentence, self.pads, self.beam_size, self.prefix)
