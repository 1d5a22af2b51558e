"""The one path from typed text to what a model reads, and from what it writes to a translation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from torch import Tensor

from seq2seq import limits
from seq2seq.errors import InputError
from seq2seq.text import verbatim
from seq2seq.text.codec import Span, TextCodec
from seq2seq.text.notes import Note
from seq2seq.text.segment import Segment, respace, segment


@dataclass(frozen=True)
class Source:
    """One sentence, ready for the model. It has no ids if it passes through."""

    typed: str
    text: str
    ids: list[int] = field(default_factory=list)
    hidden: dict[str, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Sentence:
    source: str
    text: str
    notes: tuple[Note, ...]


class Reader:
    """Text rules around a codec. `BookReader` overrides all that differs for the book's models."""

    masks_source = True
    drifting = False

    def __init__(self, codec: TextCodec, max_source_tokens: int) -> None:
        self.codec = codec
        self.max_source_tokens = max_source_tokens

    def split(self, text: str) -> list[Segment]:
        """The text's sentences and what lies between them, spaced for the translation."""
        segments = segment(text, self.codec.source_language, self._fits)
        return respace(segments, self.codec.target_language)

    def read(self, sentence: str) -> Source:
        language = self.codec.source_language
        if not verbatim.has_words(sentence):
            return Source(sentence, sentence)
        if verbatim.is_foreign(sentence, language):
            return Source(sentence, sentence, notes=(Note("foreign", language or ""),))
        shown, hidden = verbatim.hide(sentence, language)
        notes = [Note("stand_in", f"{name} = {original}") for name, original in hidden.items()]
        return Source(sentence, *self.codec.read(shown), hidden, tuple(notes))

    def read_one(self, text: str) -> Source:
        """A whole text as one sentence, within the limits."""
        source = self.read(limits.check_text(text))
        check_length("sentence", source.ids)
        return source

    def read_strictly(self, text: str) -> Source:
        """One sentence that the model can read; anything else is an error."""
        source = self.read_one(text)
        if source.ids:
            return source
        if source.notes:
            language = self.codec.source_language
            raise InputError(f"This is not the model's source language ({language}).", "foreign")
        raise InputError("The source has no words for the model to read.", "no_words")

    def read_pair(self, text: str, translation: str) -> tuple[Source, list[int]]:
        """A sentence, and its translation's ids."""
        source = self.read_strictly(text)
        translation = limits.check_text(translation)
        for stand_in, original in source.hidden.items():
            translation = translation.replace(original, stand_in, 1)
        return source, check_length("translation", self.codec.target_ids(translation))

    def batch(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor | None]:
        """Padded sources, and the valid_len to encode them with."""
        return self.codec.source_batch(rows)

    def max_steps(self, source_ids: Sequence[int]) -> int:
        return min(2 * len(source_ids) + 12, limits.MAX_SENTENCE_TOKENS)

    def write(
        self, source: Source, ids: Sequence[int], spans: Sequence[Span] = ()
    ) -> tuple[Sentence, list[Span]]:
        """The translation that `ids` spell, and where `spans` of the model's own text now lie."""
        if not source.ids:
            return Sentence(source.typed, source.typed, source.notes), []
        text = self.codec.write(ids)
        notes = [*source.notes]
        notes += [Note("lost_number", lost) for lost in verbatim.lost_numbers(source.text, text)]
        if ids[-1] != self.codec.target.eos_id:
            notes.append(Note("length_limit", str(len(ids))))
        text, moved = verbatim.restore(text, source.hidden, list(spans))
        return Sentence(source.typed, text, tuple(notes)), moved

    def _fits(self, sentence: str) -> bool:
        # No token is shorter than a byte, so most sentences need no tokenizing.
        if len(sentence) < self.max_source_tokens - 1 and sentence.isascii():
            return True
        return len(self.read(sentence).ids) <= self.max_source_tokens


def check_length(name: str, ids: Sequence[int]) -> list[int]:
    if len(ids) > limits.MAX_SENTENCE_TOKENS:
        raise InputError(
            f"The {name} has {len(ids):,} tokens; the limit is {limits.MAX_SENTENCE_TOKENS}."
        )
    return list(ids)
