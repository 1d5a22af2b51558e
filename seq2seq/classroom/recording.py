"""Every answer that an exported page can show. `views/page/recorded/records.d.ts` mirrors these."""

from dataclasses import dataclass
from typing import Any

from seq2seq.decoding.trace import Trace
from seq2seq.errors import InputError
from seq2seq.limits import MAX_NUM_STEPS
from seq2seq.probes.diagram import RecordedDiagram, record_diagram
from seq2seq.probes.gates import Side, Units, gate_activity
from seq2seq.probes.grid import explain_sequence_mask
from seq2seq.probes.loss import LossView, book_loss_example, loss_of_pairs, trace_with_masks
from seq2seq.probes.occlusion import Occlusion, occlude
from seq2seq.probes.padding import PaddingView, padding_drift
from seq2seq.translator import Translator

PADS = (0, 2, 8, 32)
_SIDES: tuple[Side, ...] = ("encoder", "decoder")
_BOOK_GRIDS: list[tuple[list[Any], int]] = [([[1, 2, 3], [4, 5, 6]], 0), ([[[1] * 4] * 3] * 2, -1)]


@dataclass(frozen=True)
class Losses:
    masked: LossView
    unmasked: LossView


@dataclass(frozen=True)
class RecordedSentence:
    typed: str
    trace: Trace
    diagram: RecordedDiagram
    masks: LossView
    losses: list[Losses]  # at a few values of num_steps
    paddings: dict[int, PaddingView]  # by the number of pads
    states: dict[Side, Units]  # of the top layer
    occlusion: Occlusion


def record_sentence(translator: Translator, typed: str) -> RecordedSentence:
    ((trace, masks),) = trace_with_masks(translator, [typed])
    if masks is None:
        raise InputError(f"There is nothing to translate in {typed!r}.", "no_words")
    diagram = record_diagram(translator, typed)
    pair = [(typed, diagram.training.plain.reference)]
    widths = sorted({min(masks.num_steps * times, MAX_NUM_STEPS) for times in (1, 2, 4)})
    return RecordedSentence(
        typed=typed,
        trace=trace,
        diagram=diagram,
        masks=masks,
        losses=[
            Losses(*(loss_of_pairs(translator, pair, width, masked) for masked in (True, False)))
            for width in widths
        ],
        paddings={pads: padding_drift(translator, typed, pads) for pads in PADS},
        states={side: gate_activity(translator, trace, side).units() for side in _SIDES},
        occlusion=occlude(translator, trace),
    )


def record_book() -> dict[str, object]:
    """The book's own checks of `sequence_mask` and of the loss, which need no model."""
    return {
        "grids": [
            explain_sequence_mask(values, [1, 2], fill).drawn() | {"values": values}
            for values, fill in _BOOK_GRIDS
        ],
        "loss": Losses(book_loss_example(), book_loss_example(masked=False)),
    }
