"""The first screen: the translation, one sentence's steps, and its masks."""

from typing import Any

from seq2seq.errors import InputError
from seq2seq.probes.loss import loss_of_ids
from seq2seq.translator import Sentence, Translator
from seq2seq.ui.requests import SentenceRequest, TextRequest


class Translate(SentenceRequest):
    view = "translate"
    num_steps: int | None = None

    def answer(self, translator: Translator) -> dict[str, Any]:
        segments = translator.split(self.text)
        sentences, index = self.pick(segments)
        if not sentences:
            return {"segments": segments, "sentences": [], "trace": None, "masks": None}
        trace = translator.trace(sentences.pop(index), self.beam_size, prefix=self.prefix)
        done = translator.translate_sentences(sentences, self.beam_size)
        done.insert(index, Sentence(trace.source, trace.text, trace.notes))
        masks = None
        if trace.steps:
            pair = (trace.source_ids, trace.target_ids)
            masks = loss_of_ids(translator, [pair], self.num_steps, with_gradient=False)
        return {
            "segments": segments,
            "sentences": done,
            "index": index,
            "trace": trace,
            "masks": masks,
        }


class TranslateText(TextRequest):
    """The HTTP API's /translate."""

    view = "text"

    def answer(self, translator: Translator) -> str:
        (result,) = translator.translate_in_detail([self.text], self.beam_size)
        foreign = [note for one in result.sentences for note in one.notes if note.kind == "foreign"]
        if foreign and len(foreign) == len(result.sentences):
            raise InputError(foreign[0].message, "foreign")
        return result.text
