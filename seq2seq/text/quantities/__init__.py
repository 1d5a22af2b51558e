"""Measures, sums, dates and times: a number's value is only half of what they say.

A model reads them as they are. If one does not arrive, the model reads a stand-in, and the
quantity is put back as the target language writes it.
"""

from collections.abc import Iterator

from seq2seq.text.normalize import narrow
from seq2seq.text.quantities.clock import times
from seq2seq.text.quantities.dates import dates
from seq2seq.text.quantities.quantity import Quantity
from seq2seq.text.quantities.units import measures
from seq2seq.text.rules.draft import Claim


def quantities(text: str, source: str | None, target: str | None) -> Iterator[Claim]:
    return (Claim(one.start, one.end, "name", one.written) for one in _found(text, source, target))


def lost_quantities(
    text: str, translation: str, source: str | None, target: str | None
) -> list[str]:
    found, written = _found(narrow(text), source, target), narrow(translation)
    return [text[one.start : one.end] for one in found if not one.is_in(written)]


def _found(text: str, source: str | None, target: str | None) -> Iterator[Quantity]:
    if source in ("en", "zh") and target in ("en", "fr", "zh"):
        for kind in (dates, times, measures):
            yield from kind(text, source, target)
