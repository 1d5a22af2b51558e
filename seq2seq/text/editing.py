"""Changing a translation while each token's span keeps pointing at that token."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from seq2seq.text.codec import Span

_NO_SPACE_BEFORE = " ,.;:?!，。；：？！"


class Edit(NamedTuple):
    """`text` replaces [start, end), with a space on a side that asks for one and has none."""

    start: int
    end: int
    text: str
    space_before: bool = False
    space_after: bool = False


def apply_edits(text: str, edits: Iterable[Edit], spans: Sequence[Span]) -> tuple[str, list[Span]]:
    """Insertions at one place keep their order. A replaced word's first token takes all of it."""
    parts: list[str] = []
    old: list[Span] = []
    new: list[Span] = []
    growths = [0]
    end = length = 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        start = max(edit.start, end)
        kept, end = text[end:start], max(edit.end, end)
        previous = kept or (parts[-1] if parts else " ")
        left = " " * (edit.space_before and not previous.endswith(" "))
        right = " " * (edit.space_after and text[end : end + 1] not in _NO_SPACE_BEFORE)
        parts.append(kept + left + edit.text + right)
        length += len(parts[-1])
        old.append((start, end))
        new.append((length - len(right) - len(edit.text), length - len(right)))
        growths.append(length - end)

    def move(place: int, is_start: bool) -> int:
        # An insertion lies before a token that starts there, and after one that ends there.
        done = bisect_right(old, (place, place)) if is_start else bisect_left(old, (place, 0))
        if done and place < old[done - 1][1] + (not is_start):  # within a replaced word
            return new[done - 1][1]
        if is_start and done < len(old) and old[done][0] == place:
            return new[done][0]
        return place + growths[done]

    moved = [
        (move(left, True), move(right, False)) if left < right else (move(left, False),) * 2
        for left, right in spans
    ]
    return "".join(parts) + text[end:], moved
