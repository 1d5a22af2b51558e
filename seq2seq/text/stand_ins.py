"""Exchanging stand-ins and what they stand for, in a translation."""

import re
from collections.abc import Iterator

from seq2seq.text.codec import Span
from seq2seq.text.editing import Edit
from seq2seq.text.numerals import numerals
from seq2seq.text.source import FAMILIAR_NAMES, Source, StandIn


def put_back(source: Source, text: str) -> tuple[list[Edit], list[StandIn]]:
    """The edits that restore the originals, and those that go at the end for want of a place."""
    copies = {one: [copy.span() for copy in _copies(one.read, text)] for one in source.stand_ins}
    # A stand-in that is missing has mostly come out as another one again, or as another number.
    numbers = {*re.findall("[0-9]+", source.text)}
    invented = [one.span() for one in re.finditer("[0-9]{2,}", text) if one[0] not in numbers]
    for stand_in, found in copies.items():
        is_number = stand_in.read.isdigit()
        spare = [
            more for one, more in copies.items() if one.read.isdigit() == is_number and more[1:]
        ]
        if not found and spare:
            found.append(spare[0].pop())
        elif not found and is_number and invented:
            found.append(invented.pop(0))
    edits = []
    for stand_in, found in copies.items():
        for start, end in _without_stutter(found, text):
            # A letter that the model wrote right beside an address would become part of it.
            sides = (text[start - 1 : start], text[end : end + 1])
            spaces = (side.isascii() and side.isalnum() for side in sides)
            edits.append(Edit(start, end, stand_in.written, *spaces))
    lost = [stand_in for stand_in, found in copies.items() if not found]
    edits += [Edit(len(text), len(text), one.written, space_before=True) for one in lost]
    return edits, lost


def miscopied(source: Source, text: str) -> list[StandIn]:
    """Those that the model did not write exactly once, as a word of their own."""

    def is_copied(stand_in: StandIn) -> bool:
        ends = [copy.end() for copy in _copies(stand_in.read, text)]
        return len(ends) == 1 and (stand_in.read.isdigit() or not text[ends[0] :][:1].islower())

    return [one for one in source.stand_ins if not is_copied(one)]


def put_in(source: Source, translation: str, language: str | None) -> tuple[str, list[StandIn]]:
    """A person's translation with the source's stand-ins, and what each replaces there."""
    used = []
    for stand_in in sorted(source.stand_ins, key=lambda one: -len(one.written)):
        spellings = [stand_in.written, stand_in.typed]
        if stand_in.value:
            same = (one for one in numerals(translation, language) if one.value == stand_in.value)
            spellings[:0] = [translation[one.start : one.end] for one in same]
        if written := next((one for one in spellings if one in translation), None):
            translation = translation.replace(written, stand_in.read, 1)
            used.append(stand_in._replace(written=written))
    return translation, used


def without_literals(source: Source) -> str:
    """The typed sentence, less what is put back letter for letter in place of a name."""
    text = source.typed
    for stand_in in source.stand_ins:
        if stand_in.written == stand_in.typed and not stand_in.read.isdigit():
            text = text.replace(stand_in.typed, "*", 1)  # a dash after a space would be a minus
    return text


def _without_stutter(copies: list[Span], text: str) -> list[Span]:
    """`Zed Zed` is one copy."""
    joined = copies[:1]
    for start, end in copies[1:]:
        if joined[-1][1] <= start and not text[joined[-1][1] : start].strip(" ,，、-"):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _copies(stand_in: str, text: str) -> Iterator[re.Match[str]]:
    if stand_in.isdigit():
        return re.finditer(f"(?<![0-9]){stand_in}(?![0-9])", text)
    # In another case it counts only as a whole word: "Oz" is not in "frozen".
    whole = f"(?<![A-Za-zÀ-ÿ])(?i:{stand_in})(?![A-Za-zÀ-ÿ])"
    # "Zedo" can only be a spoilt copy, but "Tomorrow" is a word.
    return re.finditer(whole if stand_in in FAMILIAR_NAMES else f"{stand_in}|{whole}", text)
