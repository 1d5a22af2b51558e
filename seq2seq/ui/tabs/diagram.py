"""The live diagram on the Translate tab."""

from dataclasses import fields, replace

from pydantic import Field

from seq2seq.errors import InputError
from seq2seq.probes.cell import CellPlace
from seq2seq.probes.diagram import (
    LONGEST_SHOWN_NGRAM,
    Choices,
    CodeExample,
    DiagramAnswer,
    Problem,
    diagram,
)
from seq2seq.probes.steering import Edits
from seq2seq.translator import Translator
from seq2seq.ui.requests import AboutTranslation, Text


class Diagram(AboutTranslation):
    view = "diagram"
    training: bool = False
    reference: Text | None = None
    edits: Edits = Edits()
    mistake: bool = False
    cell: CellPlace | None = None
    code: CodeExample | None = None
    bleu: int | None = Field(default=None, ge=1, le=LONGEST_SHOWN_NGRAM)

    def answer(self, translator: Translator) -> DiagramAnswer:
        choices = Choices(**{field.name: getattr(self, field.name) for field in fields(Choices)})
        sentence, target = self.chosen(translator), self.token_ids(translator).target_ids
        refused = None
        if self.reference and self.reference.strip():
            try:
                translator.reader.read_pair(sentence, self.reference)
            except InputError as error:  # the diagram is still drawn, as it holds the field to mend
                choices, refused = replace(choices, reference=None), Problem(str(error), error.kind)
        found = diagram(translator, sentence, target, choices, self.beam_size, len(self.prefix))
        return replace(found, refused=refused)
