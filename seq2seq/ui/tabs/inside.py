"""The Inside tab."""

from pydantic import Field

from seq2seq.probes.gates import Side, Units, gate_activity
from seq2seq.probes.occlusion import Occlusion, occlude
from seq2seq.translator import Translator
from seq2seq.ui.requests import AboutTranslation

_OCCLUSION_CORES = 2  # the one view that takes long enough to need more than its worker's


class States(AboutTranslation):
    view = "states"
    side: Side
    layer: int = Field(ge=0)
    quantity: str = Field(max_length=20)  # "hidden", or one of this cell's gates

    def answer(self, translator: Translator) -> Units:
        found = gate_activity(translator, self.token_ids(translator), self.side)
        return found.units(min(self.layer, len(found.gates.hidden) - 1), self.quantity)


class Occlude(AboutTranslation):
    view = "occlusion"

    def cost(self, translator: Translator) -> int:
        return 5 * super().cost(translator)

    def answer(self, translator: Translator) -> Occlusion:
        return occlude(translator, self.token_ids(translator), _OCCLUSION_CORES)
