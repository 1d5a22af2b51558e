"""The live diagram: the figure, and whichever of its details are open."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from seq2seq.decoding.trace import TokenIds
from seq2seq.errors import InputError
from seq2seq.probes.bleu import WorkedBleu, spaced, work_bleu
from seq2seq.probes.cell import CellPlace, OpenCell, open_cell
from seq2seq.probes.steering import Edits, decode_again
from seq2seq.probes.unrolled import Unrolled, Watched, unroll, watch
from seq2seq.probes.walkthrough import Walkthrough, book_example, walk_through
from seq2seq.translator import Translator
from seq2seq.ui.requests import AboutTranslation, Text


@dataclass(frozen=True)
class DiagramAnswer:
    figure: Unrolled
    edits: Edits  # those that were made
    text: str  # the model's translation
    reference: str  # as typed; or else the example's; or else the model's own
    cell: OpenCell | None
    code: Walkthrough | None
    bleu: WorkedBleu | None


class Diagram(AboutTranslation):
    """A choice that points outside this sentence is left out: a link may outlive a model."""

    view = "diagram"
    training: bool = False
    reference: Text | None = None
    edits: Edits = Edits()
    cell: CellPlace | None = None
    code: Literal["sentence", "book"] | None = None
    bleu: int | None = Field(default=None, ge=1, le=4)

    def answer(self, translator: Translator) -> DiagramAnswer:
        shown, sentence = self.token_ids(translator), self.chosen(translator)
        source, reader = translator.read_strictly(sentence), translator.reader
        examples = {example.source: example.target for example in translator.config.examples}
        reference = (self.reference or "").strip() or examples.get(sentence)

        edits = self._possible_edits(translator, len(source.ids))
        if self.training:
            predicted = watch(translator, shown)
            ids = reader.read_pair(sentence, reference)[1] if reference else self.target
            edits = edits.within(len(ids))
            run = watch(translator, TokenIds(source.ids, ids), training=True, edits=edits)
        else:
            ids, edits = decode_again(translator, shown, edits, self.beam_size, len(self.prefix))
            run = predicted = watch(translator, TokenIds(source.ids, ids), edits=edits)
        weights = predicted.forced.attention
        said = predicted.labels[0].tolist()
        text = reader.write(source, said, None if weights is None else weights[0])[0].text
        reference = reference or text
        return DiagramAnswer(
            figure=unroll(translator, run, self.target),
            edits=edits,
            text=text,
            reference=reference,
            cell=self._cell(translator, run),
            code=self._code(translator, run),
            bleu=work_bleu(spaced(text), spaced(reference), self.bleu) if self.bleu else None,
        )

    def _possible_edits(self, translator: Translator, source_len: int) -> Edits:
        positions = range(source_len if translator.config.architecture.attention else 0)
        tokens = range(len(translator.codec.target.tokens))
        pointed, wrong = self.edits.pointed, self.edits.wrong
        return Edits(
            hidden=tuple(place for place in positions if place in self.edits.hidden),
            pointed=pointed if pointed and pointed[0] >= 0 and pointed[1] in positions else None,
            wrong=wrong if wrong and wrong[0] >= 0 and wrong[1] in tokens else None,
        )

    def _cell(self, translator: Translator, run: Watched) -> OpenCell | None:
        if self.cell:
            with suppress(InputError):
                return open_cell(translator, run, self.cell)
        return None

    def _code(self, translator: Translator, run: Watched) -> Walkthrough | None:
        if self.code != "sentence":
            return book_example() if self.code else None
        fed = run.inputs if self.training else run.inputs[:, :1]  # predicting feeds one step a call
        return walk_through(translator.model, translator.config.architecture, run.source, fed)
