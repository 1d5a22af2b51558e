"""The order of the rules, and the sentence that their claims leave for the model."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from seq2seq.text.normalize import plain
from seq2seq.text.notes import Note
from seq2seq.text.rules import literals, marks
from seq2seq.text.rules.draft import Claim, Draft
from seq2seq.text.source import (
    FAMILIAR_NAMES,
    FAMILIAR_NUMBERS,
    FAMILIAR_YEARS,
    STAND_IN_NAMES,
    STAND_IN_NUMBERS,
    Mark,
    StandIn,
    is_untaught,
)

LAST_ATTEMPT = 5

_NON_WORD_RULES = (
    literals.code,
    marks.tags,
    literals.enclosed,
    marks.underscores,
    literals.telephone_numbers,
    literals.formulas,
    literals.unsafe_numbers,
    literals.identifiers,
    marks.pictured_nouns,
    marks.symbols,
)
# All that those rules claim has one of these in it, so ordinary prose skips them.
_UNUSUAL = re.compile(
    r"[^A-Za-z0-9À-ÖØ-öø-ÿ\u4e00-\u9fff\s,.;:?!'’\"“”()，。？！、：；（）《》-]"
    r"|\.[A-Za-z]|\.[0-9]++\.[0-9]|[:;][-:()DP]|(?<![A-Za-z])-[-a-z]|-[0-9]|\(\)|[!?！？]{3}"
    r"|[A-Za-zÀ-ÿ][(0-9]|[a-z][A-Z]|[0-9]{11}|[0-9] [0-9]|(?i:www)\."
)
_CLOSING_PUNCTUATION = tuple(",.;:?!")


class Rewritten(NamedTuple):
    text: str
    stand_ins: tuple[StandIn, ...] = ()
    marks: tuple[Mark, ...] = ()
    notes: tuple[Note, ...] = ()


def without_non_words(text: str) -> Draft:
    """The text with its literals and marks claimed. That much is the same for every model."""
    draft = Draft(text)
    if _UNUSUAL.search(draft.rest):
        for rule in _NON_WORD_RULES:
            draft.take(rule(draft.rest))
    return draft


def rewrite(draft: Draft, lacks: Callable[[str], bool], attempt: int = 0) -> Rewritten:
    """`lacks` says whether the tokenizer cannot spell a text. Each attempt has other stand-ins."""
    if not draft.claims:
        return Rewritten(draft.typed)
    typed, lower = draft.typed, draft.rest.lower()
    free = {
        role: (one for one in choices if one.lower() not in lower and not lacks(one))
        for role, choices in _stand_ins(lacks, attempt).items()
    }
    parts, stand_ins, taken_off, respelt = [], [], [], []
    end = place = 0
    for claim in _joined(draft):
        between, original = typed[end : claim.start], typed[claim.start : claim.end]
        before, after = typed[claim.start - 1 : claim.start], typed[claim.end : claim.end + 1]
        place += _length(between)
        if claim.role == "respelling":
            read = claim.text
            respelt += [_describe_respelling(original, read.strip())]
        elif claim.role != "mark" and (name := next(free[claim.role], "")):
            stand_ins.append(StandIn(name, original, claim.text or original, claim.value))
            read = " " * _is_alnum(before) + name + " " * _is_alnum(after)
        else:  # a mark, or something for which no stand-in is left
            spaced = claim.role != "mark"
            sides = (spaced or side.isspace() for side in (before, after))
            taken_off.append(Mark(claim.text or original, place, *sides))
            read = " " * (_is_alnum(before) and _is_alnum(after) and original[0] != "*")
        parts += [between, read]
        place += _length(read)
        end = claim.end
        if not read and typed.startswith(_CLOSING_PUNCTUATION, end):
            _strip_end(parts)
    notes = [Note("stand_in", _describe(one)) for one in stand_ins]
    if respelt:
        notes.append(Note("respelling", "; ".join(dict.fromkeys(respelt))))
    if taken_off:
        notes.append(Note("marks", " ".join(dict.fromkeys(mark.text for mark in taken_off))))
    return Rewritten("".join(parts) + typed[end:], tuple(stand_ins), tuple(taken_off), tuple(notes))


def _stand_ins(lacks: Callable[[str], bool], attempt: int) -> dict[str, tuple[str, ...]]:
    """For each role, in the order that this attempt tries them."""
    names, numbers = STAND_IN_NAMES, STAND_IN_NUMBERS
    if attempt == LAST_ATTEMPT or is_untaught(lacks):
        names, numbers = FAMILIAR_NAMES, FAMILIAR_NUMBERS
    roles = {"name": names, "number": numbers, "year": FAMILIAR_YEARS}
    first = attempt % LAST_ATTEMPT
    return {role: one[first:] + one[:first] for role, one in roles.items()}


def _joined(draft: Draft) -> Iterator[Claim]:
    """The claims in order. Names with only spaces between them share one stand-in."""
    last, *others = sorted(draft.claims)
    for claim in others:
        if claim.role == last.role == "name" and not draft.typed[last.end : claim.start].strip():
            parts = (one.text or draft.typed[one.start : one.end] for one in (last, claim))
            written = draft.typed[last.end : claim.start].join(parts)
            last = last._replace(end=claim.end, text=written)
        else:
            yield last
            last = claim
    yield last


def _strip_end(parts: list[str]) -> None:
    while parts and not parts[-1].strip():
        parts.pop()
    if parts:
        parts[-1] = parts[-1].rstrip()


def _describe(one: StandIn) -> str:
    return f"{one.read} = {one.typed}" + f" = {one.written}" * (one.written != one.typed)


def _describe_respelling(typed: str, read: str) -> str:
    if not typed:
        return f"+ {read}"
    return f"{typed} → {read}" if any(map(str.isalnum, typed)) else f"“{typed}” → “{read}”"


def _length(text: str) -> int:
    return len(plain(text).replace(" ", ""))


def _is_alnum(letter: str) -> bool:
    return letter.isascii() and letter.isalnum()
