"""The Inside tab."""

from typing import Any, Literal

from pydantic import Field

from seq2seq import limits
from seq2seq.decoding.trace import TokenIds
from seq2seq.errors import InputError
from seq2seq.probes.gates import Side, gate_activity, state_path
from seq2seq.probes.occlusion import Occlusion, occlude
from seq2seq.probes.shapes import Call, tensor_shapes
from seq2seq.translator import Translator
from seq2seq.ui.requests import SentenceRequest

_OCCLUSION_CORES = 2  # the one view that takes long enough to need more than its worker's


class Inside(SentenceRequest):
    """`target` is the translation that the page already has, which saves searching again."""

    target: list[int] = Field(max_length=limits.MAX_SENTENCE_TOKENS)

    def cost(self, translator: Translator) -> int:
        return max(len(self.text.encode(errors="replace")), 4 * len(self.target))

    def token_ids(self, translator: Translator) -> TokenIds:
        source = translator.read_strictly(self.chosen(translator))
        if not self.target:
            raise InputError("There is no translation to look into.")
        translator.check_forced(self.target)
        return TokenIds(source.ids, self.target)


class Shapes(Inside):
    view = "shapes"

    def answer(self, translator: Translator) -> list[Call]:
        return tensor_shapes(translator, self.token_ids(translator))


class States(Inside):
    view = "states"
    side: Side
    layer: int = Field(ge=0)
    quantity: Literal["hidden", "reset", "update"]

    def answer(self, translator: Translator) -> dict[str, Any]:
        found = gate_activity(translator, self.token_ids(translator), self.side)
        layer = min(self.layer, len(found.gates.hidden) - 1)
        values = getattr(found.gates, self.quantity)[layer]  # (steps, hidden)
        return {
            "tokens": found.tokens,
            "thousandths": (values * 1000).round().int().tolist(),
            "means": values.abs().mean(dim=1).tolist(),
            "path": state_path(found.gates.hidden[layer]),
        }


class Occlude(Inside):
    view = "occlusion"

    def cost(self, translator: Translator) -> int:
        return 5 * super().cost(translator)

    def answer(self, translator: Translator) -> Occlusion:
        return occlude(translator, self.token_ids(translator), _OCCLUSION_CORES)
