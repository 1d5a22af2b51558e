"""The one rule that overrules the search: a translation should keep what must not change."""

from dataclasses import replace

from seq2seq.decoding.search import Hypothesis
from seq2seq.text.notes import Note
from seq2seq.text.reader import Reader
from seq2seq.text.source import Source


def choose(reader: Reader, source: Source, winner: Hypothesis) -> tuple[Source, Hypothesis]:
    """The winner; or a runner-up with fewer faults, and the source with a note that says so."""
    if not winner.runners_up or not (faults := reader.faults(source, winner.ids())):
        return source, winner
    others = {other: reader.faults(source, other.ids()) for other in winner.runners_up}
    best = min(others, key=lambda other: len(others[other]))
    if len(others[best]) >= len(faults):
        return source, winner
    mended = dict.fromkeys(fault for fault in faults if fault not in others[best])
    note = Note("runner_up", ", ".join(mended or faults))
    return replace(source, notes=(*source.notes, note)), best
