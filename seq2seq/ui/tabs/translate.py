"""The first screen: the translation, one sentence's steps, and its masks."""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any

from seq2seq.errors import InputError
from seq2seq.probes.diagram import plain_diagram
from seq2seq.probes.loss import trace_with_masks
from seq2seq.probes.watching import Watcher
from seq2seq.translator import Sentence, Translation, Translator
from seq2seq.ui.requests import SentenceRequest, TextRequest

_LIKE_LENGTH = 64  # characters; a batch is padded to its longest sentence


class Translate(SentenceRequest):
    """Sent at every keystroke, so visitors' requests are batched: the weights are read once."""

    view = "translate"
    num_steps: int | None = None
    with_diagram: bool = False  # a wish, which saves the page a second request

    def batch_key(self) -> Hashable:
        size = len(self.text) // _LIKE_LENGTH
        return self.view, size, self.beam_size, self.num_steps, tuple(self.prefix)

    @classmethod
    def answer_all(cls, requests: Sequence["Translate"], translator: Translator) -> list[Any]:
        answers: list[dict[str, Any]] = []
        chosen, others = [], []
        for request in requests:
            segments = translator.split(request.text)
            sentences, index = request.pick(segments)
            answers.append(
                {
                    "segments": segments,
                    "sentences": [],
                    "index": index,
                    "trace": None,
                    "masks": None,
                }
            )
            if sentences:
                chosen.append(sentences.pop(index))
                others.append(sentences)

        shared = requests[0]
        # Diagrams cannot share a batch, so a crowd gets its translations first.
        watcher = Watcher(translator) if shared.with_diagram and len(requests) == 1 else None
        traced = trace_with_masks(
            translator, chosen, shared.num_steps, shared.beam_size, shared.prefix, watcher
        )
        every_other = [sentence for sentences in others for sentence in sentences]
        translated = iter(translator.translate_sentences(every_other, shared.beam_size))
        with_words = (answer for answer in answers if answer["index"] >= 0)
        for answer, typed, (trace, masks), sentences in zip(
            with_words, chosen, traced, others, strict=True
        ):
            done = list(islice(translated, len(sentences)))
            done.insert(answer["index"], Sentence(typed, trace.text, trace.notes))
            answer.update(sentences=done, trace=trace, masks=masks)
            if watcher and trace.steps:
                answer["diagram"] = plain_diagram(translator, typed, watcher.watched, trace.text)
        return answers


class TranslateText(TextRequest):
    """The HTTP API's request."""

    view = "text"

    def batch_key(self) -> Hashable:
        return self.view, len(self.text) // _LIKE_LENGTH, self.beam_size

    @classmethod
    def answer_all(
        cls, requests: Sequence["TranslateText"], translator: Translator
    ) -> list[Translation]:
        texts = [request.text for request in requests]
        results = translator.translate_in_detail(texts, requests[0].beam_size)
        for sentences in (result.sentences for result in results):
            foreign = [note for one in sentences for note in one.notes if note.kind == "foreign"]
            if foreign and len(foreign) == len(sentences):
                raise InputError(foreign[0].message, "foreign")
        return results
