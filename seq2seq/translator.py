"""Text in; text or a Trace out."""

import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path
from typing import overload

import torch
from torch import Tensor

from seq2seq import limits
from seq2seq.checkpoint.folder import Checkpoint, load
from seq2seq.checkpoint.locate import DEFAULT_MODEL
from seq2seq.decoding.dependence import dependence
from seq2seq.decoding.run import Rows, Run, Width
from seq2seq.decoding.search import Hypothesis
from seq2seq.decoding.trace import Trace
from seq2seq.fast import accelerate
from seq2seq.fast.cores import in_batches
from seq2seq.hub.find import find_model
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.model.state import DecoderState
from seq2seq.text.book import reader_for
from seq2seq.text.codec import TextCodec
from seq2seq.text.reader import Reader, Sentence, check_length
from seq2seq.text.segment import Segment, sentences_of
from seq2seq.text.source import Source

# Sentences times beam in one batch: enough to amortise reading the weights, and still in cache.
BATCH_ROWS = 120
_FEWEST_SENTENCES = 16


@dataclass(frozen=True)
class Translation:
    text: str
    sentences: tuple[Sentence, ...]


class Translator:
    """A checkpoint at work. It keeps nothing between calls, so threads can share one."""

    def __init__(self, saved: Checkpoint) -> None:
        self.checkpoint = saved
        self.config = saved.config
        self.model = saved.model
        self.codec = saved.codec
        self.reader = reader_for(
            saved.config,
            saved.codec,
            partial(_dependence, saved.model, saved.codec),
            partial(_try_out, saved.model, saved.config.beam_size),
        )

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str] = DEFAULT_MODEL) -> "Translator":
        """Loads a bundled name, a folder, or a Hub id `user/repo[@revision]`."""
        return cls(load(find_model(name)))

    def save(self, folder: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Refuses to replace files that are not this model's, unless told to `overwrite`."""
        self.checkpoint.save(Path(folder), overwrite)

    @overload
    def translate(self, text: str, beam_size: int | None = ...) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Sequence[str], beam_size: int | None = ...) -> list[str]: ...
    def translate(self, text: str | Sequence[str], beam_size: int | None = None) -> str | list[str]:
        """Translates every sentence of a text, or of each text in a list."""
        many = isinstance(text, list | tuple)
        results = self.translate_in_detail(text if many else [limits.check_text(text)], beam_size)
        notes = (note for result in results for part in result.sentences for note in part.notes)
        for message in dict.fromkeys(note.message for note in notes if note.is_warning):
            warnings.warn(message, stacklevel=2)
        return [result.text for result in results] if many else results[0].text

    def translate_in_detail(
        self, texts: Sequence[str], beam_size: int | None = None
    ) -> list[Translation]:
        """As `translate`, with each sentence and its notes."""
        layouts = [self.split(text) for text in texts]
        typed = [sentence for layout in layouts for sentence in sentences_of(layout)]
        done = iter(self.translate_sentences(typed, beam_size))
        results = []
        for layout in layouts:
            pieces, sentences = [], []
            for part in layout:
                if part.is_sentence:
                    sentences.append(next(done))
                pieces += [part.gap, sentences[-1].text if part.is_sentence else part.text]
            results.append(Translation("".join(pieces), tuple(sentences)))
        return results

    def translate_sentences(
        self, sentences: Sequence[str], beam_size: int | None = None
    ) -> list[Sentence]:
        """Translates the sentences that `split` has found."""
        size, sources = self.beam_size(beam_size), self.reader.read_all(sentences)
        readable = [source for source in sources if source.ids]
        lengths = [len(source.ids) for source in readable]
        done = iter(_in_batches(self.model, self.reader, Run.translate, readable, lengths, size))
        return [next(done) if one.ids else self.reader.write(one, [])[0] for one in sources]

    @torch.inference_mode()
    def trace(
        self,
        text: str,
        beam_size: int | None = None,
        *,
        prefix: Sequence[int] = (),
        drifting: bool = False,
    ) -> Trace:
        """Translates `text` as one sentence and records every step.

        The translation starts with the token ids in `prefix`. `drifting` turns on the book's
        drifting context.
        """
        return self.trace_all([text], beam_size, prefix=prefix, run=self._run(drifting))[0][0]

    @torch.inference_mode()
    def trace_all(
        self,
        texts: Sequence[str],
        beam_size: int | None = None,
        *,
        prefix: Sequence[int] = (),
        run: Run | None = None,
        width: Width | None = None,
    ) -> list[tuple[Trace, Tensor | None]]:
        """As `trace`, for a few sentences in one batch, each with its logits (1, steps, vocab).

        The logits run on over padding, to at least `width(source_ids, target_ids)` steps.
        """
        beam_size = self.beam_size(beam_size)
        self.check_forced(prefix)
        sources = [self.reader.read_one(text) for text in texts]
        readable = [source for source in sources if source.ids]
        traced = (run or self._run()).trace(readable, beam_size, prefix, width)
        return [next(traced) if one.ids else (self._passed_through(one), None) for one in sources]

    @torch.inference_mode()
    def score(
        self, text: str, translation: str | Sequence[int], *, drifting: bool = False
    ) -> Trace:
        """The Trace of a given translation, teacher-forced. It is a text, or else token ids."""
        if isinstance(translation, list | tuple) and translation:
            self.check_forced(translation)
            return self._run(drifting).score(self.read_strictly(text), list(translation))
        return self._run(drifting).score(
            *self.reader.read_pair(text, limits.check_text(translation))
        )

    def beam_size(self, asked: int | None = None) -> int:
        """The size asked for, checked, or else the model's own."""
        size = self.config.beam_size if asked is None else asked
        return limits.check_range("beam_size", size, 1, limits.MAX_BEAM_SIZE)

    def check_forced(self, ids: Sequence[int]) -> None:
        for token in check_length("forced prefix", ids):
            limits.check_range("A forced token", token, 0, len(self.codec.target.tokens) - 1)

    def split(self, text: str) -> list[Segment]:
        """The text's sentences and what lies between them, spaced for the translation."""
        return self.reader.split(limits.check_text(text))

    def read(self, sentence: str) -> Source:
        return self.reader.read(sentence)

    def read_strictly(self, text: str) -> Source:
        return self.reader.read_strictly(text)

    def encode(self, rows: Rows, drifting: bool = False) -> DecoderState:
        """The decoder's first state for these source ids."""
        return self._run(drifting).encode(rows)

    def search(self, rows: Rows, beam_size: int, scored: bool = False) -> list[Hypothesis]:
        """The best translation for each row of source ids, by the model's score alone."""
        work = partial(Run.search, scored=scored)
        return _in_batches(self.model, self.reader, work, rows, list(map(len, rows)), beam_size)

    def _run(self, drifting: bool = False) -> Run:
        return Run(accelerate(self.model), self.reader, drifting)

    def _passed_through(self, source: Source) -> Trace:
        sentence, _ = self.reader.write(source, [])
        return Trace(source.typed, sentence.text, "passed_through", notes=sentence.notes)


@torch.inference_mode()
def _dependence(model: EncoderDecoder, codec: TextCodec, *ids: Sequence[int]) -> list[float]:
    return dependence(accelerate(model), codec, *ids)


def _try_out(
    model: EncoderDecoder, beam_size: int, reader: Reader, rows: Rows
) -> list[list[list[int]]]:
    found = _in_batches(model, reader, Run.search, rows, list(map(len, rows)), beam_size)
    return [[one.ids() for one in (best, *best.runners_up)] for best in found]


def _in_batches[Row, Result](
    model: EncoderDecoder,
    reader: Reader,
    work: Callable[[Run, Sequence[Row], int], list[Result]],
    rows: Sequence[Row],
    lengths: Sequence[int],
    beam_size: int,
) -> list[Result]:
    """Rows of similar length share a batch, and the batches share the cores."""

    @torch.inference_mode()
    def run_batch(batch: Sequence[Row]) -> list[Result]:
        return work(Run(accelerate(model), reader), batch, beam_size)

    # Longest first, and in four batches or more, so that the cores end together.
    size = min(BATCH_ROWS // beam_size, max(ceil(len(rows) / 4), _FEWEST_SENTENCES))
    order = sorted(range(len(rows)), key=lambda index: -lengths[index])
    found = in_batches(run_batch, [rows[index] for index in order], size)
    outputs = dict(zip(order, found, strict=True))
    return [outputs[index] for index in range(len(rows))]
