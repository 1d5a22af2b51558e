"""Which part of a translation answers to a part of its source."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

import regex

from seq2seq.text.codec import Span

# Both give a number from 0 to 1 for each target token: how much it owes to some source tokens.
Shares = Callable[[int, int], list[float]]  # to those in this range
# To those that the second source lacks. It is asked of a model that has no attention.
Dependence = Callable[[Sequence[int], Sequence[int], Sequence[int]], list[float]]

FINAL_MARKS = " .!?:;,…。！？：；，"
_LEAST_SHARE = 0.4  # for a token to belong to a phrase
_LETTER = r"[[\p{L}\p{M}\d]--\p{Han}]"
# A phrase may start after the apostrophe of l'eau, and end before that of Tom's.
_BAD_START = regex.compile(
    rf"(?<={_LETTER})'?{_LETTER}|(?<={_LETTER}')(?:hui|[dmst]|ll|re|ve)\b", regex.V1
)
_BAD_END = regex.compile(rf"(?<={_LETTER}'?){_LETTER}|(?<={_LETTER})'(?!s\b){_LETTER}", regex.V1)


class Alignment:
    """`spans` are those of the translation's tokens in `text`."""

    def __init__(
        self, source_surfaces: Sequence[str], text: str, spans: Sequence[Span], shares: Shares
    ) -> None:
        self.text, self._spans, self._shares = text, spans, shares
        self._letters = "".join("".join(source_surfaces).split())
        self._ends = list(accumulate(len(one.strip()) for one in source_surfaces))
        self._body = len(text.rstrip(FINAL_MARKS))
        self._owners: dict[int, Span] = {}

    def find(self, start: int, end: int) -> Span:
        """`start` and `end` count the source's characters, without spaces."""
        copied = self._letters[start:end]
        if len(copied) > 1 and self.text.count(copied) == 1:
            left = self.text.index(copied)
            return self._whole_words(left, left + len(copied))
        shares = self._shares(bisect_right(self._ends, start), bisect_left(self._ends, end) + 1)
        gains = [self._gain(step, share, start, end) for step, share in enumerate(shares)]
        first, last = _best_run(gains)
        self._owners |= dict.fromkeys(range(first, last + 1), (start, end))
        left, right = self._spans[first][0], self._spans[last][1]
        return self._whole_words(left, max(left, min(right, self._body)))

    def _gain(self, step: int, share: float, start: int, end: int) -> float:
        left, right = self._spans[step]
        # Two phrases that are apart in the source must not share a token, or their marks cross.
        owned_from, owned_to = self._owners.get(step, (start, end))
        if left >= self._body or owned_from >= end or start >= owned_to:
            return -1.0
        is_blank = not self.text[left:right].strip(FINAL_MARKS)
        return -_LEAST_SHARE if is_blank else share - _LEAST_SHARE

    def _whole_words(self, left: int, right: int) -> Span:
        while _BAD_START.match(self.text, left):
            left -= 1
        while _BAD_END.match(self.text, right):
            right += 1
        return left, right


def _best_run(gains: Sequence[float]) -> tuple[int, int]:
    """The first and last index of the run with the largest sum."""
    best, total, first = (gains[0], 0, 0), 0.0, 0
    for index, gain in enumerate(gains):
        if total <= 0:
            total, first = 0.0, index
        total += gain
        if total > best[0]:
            best = (total, first, index)
    return best[1], best[2]
