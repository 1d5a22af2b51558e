"""A sentence as the model reads it, with all that the text rules set aside."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from seq2seq.text.notes import Note

# Names and numbers that the bundled models with attention are taught to copy.
STAND_IN_NAMES = ("Zed", "Kix", "Vox", "Yul", "Oz", "Jax", "Bix", "Wex")
STAND_IN_NUMBERS = ("263", "417", "584", "625", "739", "852", "348", "196")
# A model that was not taught those may still copy these, since they fill the usual corpora.
FAMILIAR_NAMES = ("Tom", "John", "Bob", "Jim", "Ken", "Mike", "Alice", "Nancy")
FAMILIAR_NUMBERS = ("15", "20", "50", "10", "30", "25", "200", "500")
FAMILIAR_YEARS = ("2013", "1995", "2000", "1990", "2010")


def is_untaught(lacks: Callable[[str], bool]) -> bool:
    """A model that cannot even spell the first stand-in was never taught to copy."""
    return lacks(STAND_IN_NAMES[0])


class StandIn(NamedTuple):
    read: str
    typed: str
    written: str  # what takes its place in the translation
    value: Decimal | None = None


class Mark(NamedTuple):
    text: str
    place: int  # how many characters of the model's text come before it, spaces not counted
    space_before: bool
    space_after: bool


@dataclass(frozen=True)
class Source:
    """It has no ids if the sentence passes through."""

    typed: str
    text: str
    ids: list[int] = field(default_factory=list)
    stand_ins: tuple[StandIn, ...] = ()
    marks: tuple[Mark, ...] = ()
    notes: tuple[Note, ...] = ()
    # True if the marks came off a person's translation, so that their places there are known.
    marks_are_placed: bool = False
