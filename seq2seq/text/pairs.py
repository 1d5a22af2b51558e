"""The text rules on both sides of a pair, so that a model is taught and scored on what it reads."""

from collections.abc import Callable
from dataclasses import replace

from seq2seq.text import stand_ins
from seq2seq.text.rules.apply import rewrite, without_non_words
from seq2seq.text.rules.draft import has_words
from seq2seq.text.rules.marks import outer_quotes
from seq2seq.text.rules.unknown import unknown
from seq2seq.text.source import Mark, Source


def match_translation(
    source: Source, translation: str, language: str | None, lacks: Callable[[str], bool]
) -> tuple[Source, str]:
    """A person's translation with the source's stand-ins and without marks.

    The source that is returned puts back what came off this translation.
    """
    translation, used = stand_ins.put_in(source, translation, language)
    marks: tuple[Mark, ...] = ()
    if source.marks:
        draft = without_non_words(translation)
        draft.take(outer_quotes(draft.rest))
        draft.take(unknown(draft.rest, lacks, language))
        draft.claims = [claim for claim in draft.claims if claim.role == "mark"]
        translation, _, marks, _ = rewrite(draft, lacks)
    return replace(source, stand_ins=tuple(used), marks=marks, marks_are_placed=True), translation


def as_read(pair: tuple[str, str]) -> tuple[str, str]:
    """A training pair whose identifiers, placeholders and markup are treated as in translation.

    It is left alone if the translator changed one of them, since no stand-in could teach that.
    """
    draft = without_non_words(pair[0])
    if not draft.claims or not has_words(draft.rest):
        return pair
    done = rewrite(draft, _lacks_nothing)
    source = Source(pair[0], done.text, [], done.stand_ins, done.marks)
    matched, translation = match_translation(source, pair[1], None, _lacks_nothing)
    return (done.text, translation) if len(matched.stand_ins) == len(done.stand_ins) else pair


def _lacks_nothing(text: str) -> bool:
    return False
