"""Text in; text or a Trace out."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from pathlib import Path
from typing import overload

import torch
from torch import Tensor

from seq2seq import limits
from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.checkpoint.locate import DEFAULT_MODEL, locate
from seq2seq.decoding.forcing import teacher_force
from seq2seq.decoding.notes import Note
from seq2seq.decoding.search import Hypothesis, search
from seq2seq.decoding.trace import Trace, record_steps, record_tree
from seq2seq.errors import InputError
from seq2seq.fast.cores import in_batches
from seq2seq.model.state import DecoderState
from seq2seq.text import verbatim
from seq2seq.text.padding import pad
from seq2seq.text.segment import Segment, respace, segment, whole_lines

# Sentences times beam in one batch: enough to amortise reading the weights, and still in cache.
BATCH_ROWS = 120
_FEWEST_SENTENCES = 16

Width = Callable[[Sequence[int], Sequence[int]], int]


@dataclass(frozen=True)
class Sentence:
    source: str
    text: str
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Translation:
    text: str
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Source:
    """One sentence, ready for the model. It has no ids if it passes through."""

    text: str
    ids: list[int] = field(default_factory=list)
    hidden: dict[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()


class Translator:
    """A checkpoint at work. It keeps nothing between calls, so threads can share one."""

    def __init__(self, saved: Checkpoint) -> None:
        self.checkpoint = saved
        self.config = saved.config
        self.model = saved.model
        self.codec = saved.codec

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str] = DEFAULT_MODEL) -> "Translator":
        """Loads a bundled name, a folder, or a Hub id `user/repo[@revision]`."""
        return cls(checkpoint.load(locate(name)))

    def save(self, folder: str | os.PathLike[str]) -> None:
        self.checkpoint.save(Path(folder))

    @overload
    def translate(self, text: str, beam_size: int | None = ...) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Sequence[str], beam_size: int | None = ...) -> list[str]: ...
    def translate(self, text: str | Sequence[str], beam_size: int | None = None) -> str | list[str]:
        """Translates every sentence of a text, or of each text in a list."""
        many = isinstance(text, list | tuple)
        results = self.translate_in_detail(text if many else [limits.check_text(text)], beam_size)
        notes = {note for result in results for part in result.sentences for note in part.notes}
        for note in notes:
            if note.kind in ("foreign", "truncated"):
                warnings.warn(note.message, stacklevel=2)
        return [result.text for result in results] if many else results[0].text

    def translate_in_detail(
        self, texts: Sequence[str], beam_size: int | None = None
    ) -> list[Translation]:
        """As `translate`, with each sentence and its notes."""
        layouts = [self.split(text) for text in texts]
        typed = [part.text for layout in layouts for part in layout if part.is_sentence]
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
        sources = [self.read(sentence) for sentence in sentences]
        rows = [source.ids for source in sources if source.ids]
        outputs = iter(self.search(rows, self.beam_size(beam_size)))
        return [
            self._finish(sentence, source, next(outputs).ids() if source.ids else [])
            for sentence, source in zip(sentences, sources, strict=True)
        ]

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
        return self.trace_all([text], beam_size, prefix=prefix, drifting=drifting)[0][0]

    @torch.inference_mode()
    def trace_all(
        self,
        texts: Sequence[str],
        beam_size: int | None = None,
        *,
        prefix: Sequence[int] = (),
        drifting: bool = False,
        width: Width | None = None,
    ) -> list[tuple[Trace, Tensor | None]]:
        """As `trace`, for a few sentences in one batch, each with its logits (1, steps, vocab).

        The logits run on over padding, to at least `width(source_ids, target_ids)` steps.
        """
        beam_size, vocabulary = self.beam_size(beam_size), self.codec.target
        self.check_forced(prefix)
        sources = [self._read_one(text) for text in texts]
        traces: list[tuple[Trace, Tensor | None]] = [
            (Trace(one.text, one.text, "passed_through", notes=one.notes), None) for one in sources
        ]
        places = [place for place, source in enumerate(sources) if source.ids]
        if not places:
            return traces
        sources = [sources[place] for place in places]
        state = self.encode([source.ids for source in sources], drifting)
        max_steps = [max(self.max_steps(source.ids), len(prefix)) for source in sources]
        tree: list[Hypothesis] | None = [] if beam_size > 1 else None
        found = search(self.model.decoder, state, vocabulary, max_steps, beam_size, prefix, tree)
        recorded = self._record(sources, state, [best.ids() for best in found], len(prefix), width)
        for place, best, (trace, logits) in zip(places, found, recorded, strict=True):
            branches = record_tree(tree or [], best, vocabulary.tokens)
            traces[place] = replace(trace, tree=branches), logits
        return traces

    def score(self, text: str, translation: str, *, drifting: bool = False) -> Trace:
        """The Trace of a given translation, teacher-forced."""
        source, ids = self.read_pair(text, translation)
        with torch.inference_mode():
            state = self.encode([source.ids], drifting)
            return next(self._record([source], state, [ids], len(ids)))[0]

    def beam_size(self, asked: int | None = None) -> int:
        """The size asked for, checked, or else the model's own."""
        size = self.config.beam_size if asked is None else asked
        return limits.check_range("beam_size", size, 1, limits.MAX_BEAM_SIZE)

    def check_forced(self, ids: Sequence[int]) -> None:
        for token in _check_length("forced prefix", ids):
            limits.check_range("A forced token", token, 0, len(self.codec.target.tokens) - 1)

    def split(self, text: str) -> list[Segment]:
        """The text's sentences and what lies between them, spaced for the translation."""
        limits.check_text(text)
        if self.config.book:  # the book gives its model each line whole
            return whole_lines(text)
        segments = segment(text, self.config.source_language, self._fits)
        return respace(segments, self.config.target_language)

    def read(self, sentence: str) -> Source:
        language = self.config.source_language
        if not (sentence.strip() if self.config.book else verbatim.has_words(sentence)):
            return Source(sentence)
        if verbatim.is_foreign(sentence, language):
            return Source(sentence, notes=(Note("foreign", language or ""),))
        shown, hidden = (sentence, {}) if self.config.book else verbatim.hide(sentence, language)
        text, ids = self.codec.read(shown)
        notes = [Note("stand_in", f"{name} = {original}") for name, original in hidden.items()]
        if self.config.book and len(ids) > self.config.book.num_steps + 1:
            notes.append(Note("truncated", str(self.config.book.num_steps)))
        return Source(text, ids, hidden, tuple(notes))

    def read_strictly(self, text: str) -> Source:
        """One sentence that the model can read; anything else is an error."""
        source = self._read_one(text)
        if source.ids:
            return source
        if source.notes:
            language = self.config.source_language
            raise InputError(f"This is not the model's source language ({language}).", "foreign")
        raise InputError("The source has no words for the model to read.", "no_words")

    def read_pair(self, text: str, translation: str) -> tuple[Source, list[int]]:
        """A sentence, and its translation's ids."""
        source = self.read_strictly(text)
        translation = limits.check_text(translation)
        for stand_in, original in source.hidden.items():
            translation = translation.replace(original, stand_in, 1)
        return source, _check_length("translation", self.codec.target_ids(translation))

    def encode(self, rows: Sequence[Sequence[int]], drifting: bool = False) -> DecoderState:
        """The decoder's first state for these source ids."""
        state = self.model.encode(*self.codec.source_batch(rows))
        state.drifting = drifting or self.config.book is not None
        return state

    def max_steps(self, source_ids: Sequence[int]) -> int:
        if self.config.book:
            return self.config.book.num_steps
        return min(2 * len(source_ids) + 12, limits.MAX_SENTENCE_TOKENS)

    def search(
        self, rows: Sequence[Sequence[int]], beam_size: int, scored: bool = False
    ) -> list[Hypothesis]:
        """The best translation for each row of source ids, found in batches of similar length."""

        @torch.inference_mode()
        def search_batch(batch: Sequence[Sequence[int]]) -> list[Hypothesis]:
            max_steps = [self.max_steps(row) for row in batch]
            decoder, state, target = self.model.decoder, self.encode(batch), self.codec.target
            return search(decoder, state, target, max_steps, beam_size, scored=scored)

        # Longest first, and in four batches or more, so that the cores end together.
        size = min(BATCH_ROWS // beam_size, max(ceil(len(rows) / 4), _FEWEST_SENTENCES))
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]))
        found = in_batches(search_batch, [rows[index] for index in order], size)
        outputs = dict(zip(order, found, strict=True))
        return [outputs[index] for index in range(len(rows))]

    def _fits(self, sentence: str) -> bool:
        limit = self.config.text.max_source_tokens
        # No token is shorter than a byte, so most sentences need no tokenizing.
        if len(sentence) < limit - 1 and sentence.isascii():
            return True
        return len(self.read(sentence).ids) <= limit

    def _read_one(self, text: str) -> Source:
        source = self.read(limits.check_text(text))
        _check_length("sentence", source.ids)
        return source

    def _finish(self, typed: str, source: Source, ids: list[int]) -> Sentence:
        if not source.ids:
            return Sentence(typed, typed, source.notes)
        text = self.codec.write(ids)
        notes = [*source.notes]
        notes += [Note("lost_number", lost) for lost in verbatim.lost_numbers(source.text, text)]
        if ids[-1] != self.codec.target.eos_id:
            notes.append(Note("length_limit", str(len(ids))))
        return Sentence(typed, verbatim.restore(text, source.hidden, [])[0], tuple(notes))

    def _record(
        self,
        sources: list[Source],
        state: DecoderState,
        targets: list[list[int]],
        forced: int,
        width: Width | None = None,
    ) -> Iterator[tuple[Trace, Tensor]]:
        target, pairs = self.codec.target, list(zip(sources, targets, strict=True))
        num_steps = max(max(len(ids), width(one.ids, ids) if width else 0) for one, ids in pairs)
        labels, _ = pad(targets, target.pad_id, num_steps)
        outputs = teacher_force(self.model.decoder, state, labels, target.bos_id)
        for row, (source, ids) in enumerate(pairs):
            own = outputs.unpadded(row, len(source.ids), len(ids))
            _, spans = verbatim.restore(self.codec.write(ids), source.hidden, self.codec.spans(ids))
            sentence = self._finish(source.text, source, ids)
            trace = Trace(
                source=source.text,
                text=sentence.text,
                stop_reason="eos" if ids[-1] == target.eos_id else "length_limit",
                source_tokens=tuple(self.codec.source.tokens[index] for index in source.ids),
                source_ids=tuple(source.ids),
                steps=record_steps(own, torch.tensor([ids]), target.tokens, spans, forced),
                notes=sentence.notes,
            )
            yield trace, outputs.logits[row : row + 1]


def _check_length(name: str, ids: Sequence[int]) -> list[int]:
    if len(ids) > limits.MAX_SENTENCE_TOKENS:
        raise InputError(
            f"The {name} has {len(ids):,} tokens; the limit is {limits.MAX_SENTENCE_TOKENS}."
        )
    return list(ids)
