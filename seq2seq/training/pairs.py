"""Pairs as a caller gives them: a list of tuples, a list of lists, or a `zip`."""

from collections.abc import Iterable, Sequence

from seq2seq.corpus.pairs import Pair
from seq2seq.errors import InputError

GivenPairs = Iterable[Sequence[str]]


def checked_pairs(given: GivenPairs, name: str = "pairs") -> list[Pair]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(
            f"{name} must be a list of (source, target). "
            "To read a file, use seq2seq.corpus.pairs.read_corpus(Path(...)).pairs."
        )
    pairs = []
    for row in given:
        match row:
            case (str(source), str(target)):
                pairs.append(row if type(row) is tuple else (source, target))
            case _:
                raise InputError(f"{name}[{len(pairs)}] is not two strings: {row!r:.80}")
    if not pairs:
        raise InputError(f"There are no sentences in {name}.")
    return pairs
