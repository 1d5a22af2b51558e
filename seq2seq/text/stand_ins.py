"""Exchanging stand-ins and what they stand for, in a translation."""

import re
from collections.abc import Iterator

from seq2seq.text.editing import Edit
from seq2seq.text.numerals import numerals
from seq2seq.text.source import Source, StandIn


def put_back(source: Source, text: str) -> tuple[list[Edit], list[StandIn]]:
    """The edits that restore the originals, and those that go at the end for want of a place."""
    copies = {one: [copy.span() for copy in _copies(one.read, text)] for one in source.stand_ins}
    # A stand-in that is missing has mostly come out as another one again, or as another number.
    numbers = {*re.findall("[0-9]+", source.text)}
    miscopied = [one.span() for one in re.finditer("[0-9]{2,}", text) if one[0] not in numbers]
    for stand_in, found in copies.items():
        is_number = stand_in.read.isdigit()
        spare = [
            more for one, more in copies.items() if one.read.isdigit() == is_number and more[1:]
        ]
        if not found and spare:
            found.append(spare[0].pop())
        elif not found and is_number and miscopied:
            found.append(miscopied.pop(0))
    edits = []
    for stand_in, found in copies.items():
        for start, end in found:
            # A letter that the model wrote right beside an address would become part of it.
            sides = (text[start - 1 : start], text[end : end + 1])
            spaces = (side.isascii() and side.isalnum() for side in sides)
            edits.append(Edit(start, end, stand_in.written, *spaces))
    lost = [stand_in for stand_in, found in copies.items() if not found]
    edits += [Edit(len(text), len(text), one.written, space_before=True) for one in lost]
    return edits, lost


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
    """The typed sentence, less what is put back letter for letter."""
    text = source.typed
    for stand_in in source.stand_ins:
        if stand_in.written == stand_in.typed:
            text = text.replace(stand_in.typed, " ", 1)
    return text


def _copies(stand_in: str, text: str) -> Iterator[re.Match[str]]:
    if stand_in.isdigit():
        return re.finditer(f"(?<![0-9]){stand_in}(?![0-9])", text)
    # In another case it counts only as a whole word: "Oz" is not in "frozen".
    return re.finditer(f"{stand_in}|(?<![A-Za-zÀ-ÿ])(?i:{stand_in})(?![A-Za-zÀ-ÿ])", text)
