"""The one path from typed text to what a model reads, and from what it writes to a translation."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from torch import Tensor

from seq2seq import limits
from seq2seq.errors import InputError
from seq2seq.text import endings, placement, stand_ins
from seq2seq.text.alignment import Alignment, Dependence, Shares
from seq2seq.text.codec import Span, TextCodec
from seq2seq.text.editing import apply_edits
from seq2seq.text.negation import lost_negations
from seq2seq.text.notes import Note
from seq2seq.text.number_check import lost_numbers
from seq2seq.text.pairs import match_translation
from seq2seq.text.quantities import lost_quantities, quantities
from seq2seq.text.quantities.dates import short_months
from seq2seq.text.quantities.units import units_in_words
from seq2seq.text.rules.apply import LAST_ATTEMPT, rewrite, without_non_words
from seq2seq.text.rules.capitals import capitals, first_capital, lone_word
from seq2seq.text.rules.chat import chat
from seq2seq.text.rules.draft import Claim, Draft, has_words
from seq2seq.text.rules.hard_numbers import any_numbers, hard_numbers, long_numerals
from seq2seq.text.rules.kept_words import kept_words
from seq2seq.text.rules.magnitudes import magnitudes
from seq2seq.text.rules.marks import outer_quotes
from seq2seq.text.rules.scripts import foreign_words, is_foreign
from seq2seq.text.rules.unknown import unknown
from seq2seq.text.segment import Segment, respace, segment
from seq2seq.text.source import STAND_IN_NAMES, Source, is_untaught

# For each row of source ids, the translations that the model's own search ends with.
TryOut = Callable[["Reader", list[list[int]]], list[list[list[int]]]]


@dataclass(frozen=True)
class Sentence:
    source: str
    text: str
    notes: tuple[Note, ...]


class Reader:
    """Text rules around a codec. `BookReader` overrides all that differs for the book's models."""

    masks_source = True
    drifting = False

    def __init__(
        self,
        codec: TextCodec,
        max_source_tokens: int,
        dependence: Dependence | None = None,
        try_out: TryOut | None = None,
    ) -> None:
        self.codec = codec
        self.max_source_tokens = max_source_tokens
        self._languages = codec.source_language, codec.target_language
        self._dependence, self._try_out = dependence, try_out

    def split(self, text: str) -> list[Segment]:
        """The text's sentences and what lies between them, spaced for the translation."""
        return respace(segment(text, self._languages, self._fits), self.codec.target_language)

    def read(self, sentence: str) -> Source:
        return self.read_all([sentence])[0]

    def read_all(self, sentences: Sequence[str]) -> list[Source]:
        """A reading that the model may get wrong is tried out first, and changed if it does.

        That happens here, and not after the search, so that every view has the same source.
        """
        sources = {sentence: self._read(sentence) for sentence in sentences}
        doubtful = [source for source in sources.values() if self._is_doubtful(source)]
        faults = {one.typed: count for one, count in self._tried(doubtful) if count}
        others = [self._read(one, n + 1) for one in faults for n in range(LAST_ATTEMPT)]
        different = {(one.typed, one.text): one for one in others}
        for source, count in self._tried([*different.values()]):
            if count < faults[source.typed]:
                sources[source.typed], faults[source.typed] = source, count
        return [sources[sentence] for sentence in sentences]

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
        if any(note.kind == "foreign" for note in source.notes):
            language = self.codec.source_language
            raise InputError(f"This is not the model's source language ({language}).", "foreign")
        raise InputError("The source has no words for the model to read.", "no_words")

    def read_pair(self, text: str, translation: str) -> tuple[Source, list[int]]:
        """A sentence, and the ids of a person's translation, which goes by the same rules."""
        source, translation = match_translation(
            self.read_strictly(text),
            limits.check_text(translation),
            self.codec.target_language,
            cache(self.codec.lacks),
        )
        return source, check_length("translation", self.codec.target_ids(translation))

    def batch(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Padded sources, and the valid_len to encode them with."""
        return self.codec.source_batch(rows)

    def max_steps(self, source_ids: Sequence[int]) -> int:
        return min(2 * len(source_ids) + 12, limits.MAX_SENTENCE_TOKENS)

    def faults(self, source: Source, ids: Sequence[int]) -> list[str]:
        """What this translation has wrong, of all that must not change."""
        text = self.codec.write(ids)
        wrong = [one.typed for one in stand_ins.miscopied(source, text)]
        wrong += self._lost_words(source, text)
        wrong += lost_negations(source.text, text, *self._languages)
        if source.stand_ins:
            text, _ = apply_edits(text, stand_ins.put_back(source, text)[0], [])
        wrong += lost_quantities(stand_ins.without_literals(source), text, *self._languages)
        return wrong + self._lost_numbers(source, text)

    def write(
        self,
        source: Source,
        ids: Sequence[int],
        attention: Tensor | None = None,
        with_spans: bool = False,
    ) -> tuple[Sentence, list[Span]]:
        """The translation that `ids` spell, and if asked, each token's span in it.

        `attention` (target, source) places the marks that lie inside the sentence. Without it,
        the model is run again to see which tokens depend on the marked words.
        """
        codec, notes = self.codec, [*source.notes]
        text = codec.write(ids) if ids else source.text
        spans = codec.spans(ids, text) if with_spans or source.marks else []
        ends = first_capital(source, text) + endings.put_back(source, text, codec.target_language)
        if source.stand_ins or source.marks or ends:
            edits, lost = stand_ins.put_back(source, text)
            edits += ends
            notes += [Note("lost_stand_in", one.written) for one in lost]
            if source.marks_are_placed or not ids:
                edits += placement.keep_marks(source.marks, text)
            elif source.marks:
                as_typed = source.ids[-2::-1] if codec.reverse_source else source.ids
                shares = self._shares(source, ids, attention)
                alignment = Alignment(codec.source.surfaces(as_typed), text, spans, shares)
                edits += placement.place_marks(source, alignment, codec.target_language)
            text, spans = apply_edits(text, edits, spans)
        if ids:
            notes += [Note("lost_number", value) for value in self._lost_numbers(source, text)]
            if ids[-1] != codec.target.eos_id:
                notes.append(Note("length_limit", str(len(ids))))
        return Sentence(source.typed, text, tuple(notes)), spans

    def _read(self, sentence: str, attempt: int = 0) -> Source:
        """After the first attempt, it has other stand-ins, and what is hard is made easy."""
        language = self.codec.source_language
        draft = without_non_words(unicodedata.normalize("NFC", sentence))
        if not has_words(draft.rest):
            return Source(sentence, sentence)
        if is_foreign(draft.rest, language):
            return Source(sentence, sentence, notes=(Note("foreign", language or ""),))
        draft.take(outer_quotes(draft.rest))
        draft.take(foreign_words(draft.rest, language))
        draft.take(magnitudes(draft.rest, *self._languages))
        draft.take(quantities(draft.rest, *self._languages) if attempt > 1 else ())
        draft.take(short_months(draft.rest, language))
        draft.take(self._untaught_numbers(draft.rest, attempt))
        draft.take(hard_numbers(draft.rest, *self._languages) if attempt else ())
        draft.take(long_numerals(draft.rest, language))
        draft.take(capitals(draft.rest, language))
        draft.take(lone_word(draft.rest, language, self.codec.source.encode))
        draft.take(chat(draft.typed, draft.rest, language))
        draft.take(self._kept_words(draft.rest) if attempt else ())
        draft.take(endings.final_comma(draft.rest, language))
        source = self._source(sentence, draft, attempt)
        if not self.codec.source.byte_ids.isdisjoint(source.ids):
            lacks = cache(self.codec.lacks)
            draft.take(units_in_words(draft.rest, lacks, language))
            draft.take(unknown(draft.rest, lacks, language))
            source = self._source(sentence, draft, attempt)
        if not has_words(draft.rest) and all(one.role != "respelling" for one in draft.claims):
            return replace(source, ids=[])  # the rules have left the model nothing to do
        return source

    def _is_doubtful(self, source: Source) -> bool:
        rules = [hard_numbers, quantities] + [any_numbers] * self._is_untaught
        is_hard = (
            source.stand_ins
            or any(self._kept_words(source.text))
            or any(any(rule(source.text, *self._languages)) for rule in rules)
        )
        return bool(is_hard) and 0 < len(source.ids) <= limits.MAX_SENTENCE_TOKENS

    @cached_property
    def _is_untaught(self) -> bool:
        return is_untaught(self.codec.lacks)

    def _untaught_numbers(self, text: str, attempt: int) -> Iterator[Claim]:
        """At first only those that the model cannot spell, and in the end as names."""
        for claim in any_numbers(text, *self._languages) if self._is_untaught else ():
            if attempt or self.codec.lacks(text[claim.start : claim.end]):
                yield claim._replace(role="name") if attempt == LAST_ATTEMPT else claim

    def _kept_words(self, text: str) -> Iterator[Claim]:
        return kept_words(text, *self._languages, self._is_untaught)

    def _tried(self, sources: list[Source]) -> list[tuple[Source, int]]:
        """Each with the number of faults in the most faithful of its translations."""
        sources = [source for source in sources if source.ids]
        if not sources or not self._try_out:
            return []
        found = self._try_out(self, [source.ids for source in sources])
        return [
            (source, min(len(self.faults(source, ids)) for ids in translations))
            for source, translations in zip(sources, found, strict=True)
        ]

    def _lost_words(self, source: Source, text: str) -> list[str]:
        words = (source.text[one.start : one.end] for one in self._kept_words(source.text))
        lost = (word for word in words if word.lower() not in text.lower())
        return [word for word in lost if all(word != one.read for one in source.stand_ins)]

    def _lost_numbers(self, source: Source, text: str) -> list[str]:
        return lost_numbers(stand_ins.without_literals(source), text, *self._languages)

    def _shares(self, source: Source, ids: Sequence[int], attention: Tensor | None) -> Shares:
        """Works on the source's tokens as they were typed, which may not be as they were read."""
        count = len(source.ids) - 1

        def shares(first: int, end: int) -> list[float]:
            if self.codec.reverse_source:
                first, end = max(count - end, 0), count - first
            if attention is not None:
                return attention[:, first:end].sum(dim=1).tolist()
            rest = [*source.ids[:first], *source.ids[min(end, count) :]]
            return self._dependence(source.ids, rest, ids) if self._dependence else [0.0] * len(ids)

        return shares

    def _source(self, typed: str, draft: Draft, attempt: int) -> Source:
        done = rewrite(draft, self.codec.lacks, attempt)
        return Source(typed, *self.codec.read(done.text), done.stand_ins, done.marks, done.notes)

    def _fits(self, sentence: str) -> bool:
        # No token is shorter than a byte, so most sentences need no tokenizing.
        if len(sentence) < self.max_source_tokens - 1 and sentence.isascii():
            return True
        source = self._read(sentence)
        has_room = len(source.stand_ins) < len(STAND_IN_NAMES)
        return has_room and len(source.ids) <= self.max_source_tokens


def check_length[Token](name: str, ids: Sequence[Token]) -> list[Token]:
    if len(ids) > limits.MAX_SENTENCE_TOKENS:
        raise InputError(
            f"The {name} has {len(ids):,} tokens; the limit is {limits.MAX_SENTENCE_TOKENS}."
        )
    return list(ids)
