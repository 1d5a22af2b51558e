"""Swapping names on both sides of a pair, so that a model learns to copy them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from random import Random

from recipes.pairs import part_of
from recipes.taught.words import Dictionary
from seq2seq.corpus.pairs import Pair
from seq2seq.text.source import STAND_IN_NAMES

_NAME = re.compile(r"(?<![A-Za-zÀ-ÿ])[A-Z][a-zà-ÿ]{1,11}(?![A-Za-zÀ-ÿ])")
_COMMON_WORD = 3  # times seen in lower case
_WELL_KNOWN = 60  # times seen as a name: such a name may have a translation
# A word of code or an acronym, which Chinese technical prose leaves as it is.
_TERM = re.compile(r"(?<![A-Za-z\d_.])[A-Za-z][A-Za-z\d_.]+[A-Za-z\d]")
_DETERMINER = re.compile(r"\b(?:([Tt]he|[Aa]n?)|[Mm]y|[Yy]our|[Tt]his|[Oo]ur) $")
_FRENCH_ARTICLE = r"(?<!\w)(?i:le |la |l'|une? )"

_CHINESE_NAMES = {
    "Tom": "汤姆", "Mary": "玛丽", "John": "约翰", "Mike": "迈克", "Bill": "比尔", "Bob": "鲍勃",
    "Jack": "杰克", "Jim": "吉姆", "Nancy": "南希", "Tony": "托尼", "Alice": "爱丽丝",
    "Smith": "史密斯", "Boston": "波士顿", "Kyoto": "京都", "Osaka": "大阪",
}  # fmt: skip
_FRENCH_NAMES = {"Tom": "Tom", "Mary": "Marie", "John": "John", "Boston": "Boston"}


def rare_names(pairs: Sequence[Pair]) -> list[str]:
    """Capitalised words that translators leave as they are, and that are not ordinary words."""
    lower = Counter(word for source, _ in pairs for word in re.findall(r"\b[a-z]+", source))
    seen: Counter[str] = Counter()
    copied: set[str] = set()
    for source, target in pairs:
        names = _NAME.findall(source, 1)
        seen.update(names)
        copied.update(name for name in names if name in target)
    return sorted(
        name
        for name in copied
        if seen[name] < _WELL_KNOWN
        and lower[name.lower()] < _COMMON_WORD
        and part_of(name) == "train"
    )


class Names:
    """Makes new pairs, English first, from those that have something to swap."""

    def __init__(self, names: Sequence[str], language: str, random: Random) -> None:
        self.names = names
        self.known = frozenset(names)
        self.chinese = language == "zh"
        self.random = random

    def varied(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for pair in pairs:
            changed = self._swap_names(pair, self._name)
            if changed == pair and self.random.random() < 0.3:
                changed = self._name_the_subject(pair, self._name())
            if changed != pair:
                yield changed

    def standing_in(self, pairs: Iterable[Pair], dictionary: Dictionary) -> Iterator[Pair]:
        """With the names that the text rules put in the place of what a model cannot read."""
        for pair in pairs:
            first = 0 if self.random.random() < 0.7 else self.random.randrange(len(STAND_IN_NAMES))
            unused = islice(cycle(STAND_IN_NAMES), first, None)
            changed = self._swap_terms(pair, unused.__next__) if self.chinese else pair
            if changed == pair:
                changed = self._swap_names(pair, unused.__next__)
            if changed == pair or self.random.random() < 0.3:
                changed = self._swap_nouns(changed, dictionary, unused.__next__)
            if self.random.random() < 0.03:
                changed = self._tag(changed, next(unused))
            elif changed != pair and self.random.random() < 0.1:
                changed = self._make_a_list(changed, STAND_IN_NAMES[first], unused)
            if changed != pair:
                yield changed

    def _name(self) -> str:
        name = self.random.choice(self.names)
        kind = self.random.random()
        if kind < 0.1:
            return f"{name} {self.random.choice(self.names)}"
        if kind < 0.4:  # half of one name and half of another, which no model can have memorised
            other = self.random.choice(self.names)
            return name[: (len(name) + 1) // 2] + other[len(other) // 2 :]
        return name

    def _swap_names(self, pair: Pair, new_name: Callable[[], str]) -> Pair:
        source, target = pair
        table = _CHINESE_NAMES if self.chinese else _FRENCH_NAMES
        for name in dict.fromkeys(_NAME.findall(source)):
            if name not in table and name not in self.known:
                continue
            written = name if name in target else table.get(name, name)
            if source.count(name) == target.count(written):
                new = new_name()
                source, target = source.replace(name, new), target.replace(written, new)
        return source, target

    def _name_the_subject(self, pair: Pair, name: str) -> Pair:
        source = re.match(r"(He|She) ", pair[0])
        target = re.match(r"[他她](?![们的])" if self.chinese else r"(Il|Elle)(?= )", pair[1])
        if not source or not target:
            return pair
        return name + pair[0][source.end(1) :], name + pair[1][target.end() :]

    def _swap_terms(self, pair: Pair, new_name: Callable[[], str]) -> Pair:
        source, target = pair
        for term in _TERM.findall(target):
            if source.count(term) == target.count(term) == 1:
                new = new_name()
                source, target = source.replace(term, new), target.replace(term, new)
        return source, target

    def _swap_nouns(self, pair: Pair, dictionary: Dictionary, new_name: Callable[[], str]) -> Pair:
        """One or two nouns. Most lose their article, as a file's name would have none."""
        source, target = pair
        for word, sense in islice(dictionary.matches(pair), 12):
            determiner = _DETERMINER.search(pair[0], 0, word.start())
            last = re.match(
                r"[.,?!]|$| (?:is|was|in|on|for|to|at|with|and|from|of|has)\b",
                pair[0][word.end() :],
            )
            if not determiner or not last or source.count(word[0]) != 1:
                continue
            old, written = word[0], re.escape(sense) + ("" if self.chinese else r"\b")
            if determiner[1] and self.random.random() < 0.75:
                old = determiner[0] + old
                written = ("(?:[一这那].)?" if self.chinese else _FRENCH_ARTICLE) + written
            elif not self.chinese:
                written = "(?<= )" + written
            if re.search(written, target):
                new = new_name()
                source, target = source.replace(old, new), re.sub(written, new, target)
                if self.random.random() < 0.5:
                    break
        return source, target

    def _tag(self, pair: Pair, name: str) -> Pair:
        """Before or after the sentence, like a handle or a hashtag."""
        if self.random.random() < 0.3:
            return f"{name} {pair[0]}", f"{name} {pair[1]}"
        return f"{pair[0].rstrip('.')} {name}", f"{pair[1].rstrip('.。')} {name}"

    def _make_a_list(self, pair: Pair, name: str, unused: Iterator[str]) -> Pair:
        if not re.search(rf" {name}[.?!]", pair[0]) or pair[1].count(name) != 1:
            return pair
        *others, last = name, *islice(unused, self.random.choice([1, 1, 2, 2, 3, 5, 7]))
        comma, joint = ("、", "和") if self.chinese else (", ", " et ")
        return (
            pair[0].replace(name, f"{', '.join(others)} and {last}"),
            pair[1].replace(name, comma.join(others) + joint + last),
        )
