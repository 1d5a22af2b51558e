"""The Compare tab, and what the page knows about a model."""

from typing import Any

from markdown_it import MarkdownIt

from seq2seq.checkpoint.card import split_card
from seq2seq.decoding.trace import Trace
from seq2seq.probes.judging import Judgement, judge
from seq2seq.translator import Translator
from seq2seq.ui.requests import Request, SentenceRequest, Text, TextRequest

# A card may be a stranger's: HTML, links and images stay off, so they show as text.
_MARKDOWN = MarkdownIt("zero").enable(
    ["heading", "list", "table", "emphasis", "backticks", "fence", "escape"]
)
_CARD_CHARACTERS = 30_000


class WholeTrace(TextRequest):
    """The text as one sentence, however long: splitting it would hide what is being compared."""

    view = "trace"
    drifting: bool = False

    def answer(self, translator: Translator) -> Trace:
        translator.read_strictly(self.text)
        return translator.trace(self.text, self.beam_size, drifting=self.drifting)


class Judge(SentenceRequest):
    view = "judge"
    translation: Text

    def cost(self, translator: Translator) -> int:
        return super().cost(translator) + len(self.translation)

    def answer(self, translator: Translator) -> Judgement:
        search = (self.beam_size, self.prefix, self.sentence)
        return judge(translator, self.text, self.translation, *search)


class Card(Request):
    view = "card"

    def answer(self, translator: Translator) -> dict[str, Any]:
        _, body = split_card(translator.checkpoint.card[:_CARD_CHARACTERS])
        return translator.checkpoint.metrics.drawn() | {"html": _MARKDOWN.render(body)}


class Model(Request):
    view = "model"

    def answer(self, translator: Translator) -> dict[str, Any]:
        parameters = sum(weight.numel() for weight in translator.model.parameters())
        return translator.config.model_dump() | {"parameters": parameters}
