"""Swapping names and numbers on both sides of a pair, so that a model learns to copy them."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from recipes.pairs import part_of
from seq2seq.corpus.pairs import Pair

_NAME = re.compile(r"(?<![A-Za-zÀ-ÿ])[A-Z][a-zà-ÿ]{1,11}(?![A-Za-zÀ-ÿ])")
_NUMBER = re.compile(r"(?<![A-Za-z\d.,])\d+(?![A-Za-z\d]|[.,]\d| \d)")
_COMMON_WORD = 3  # times seen in lower case
_WELL_KNOWN = 60  # times seen as a name: such a name may have a translation

_CHINESE_NAMES = {
    "Tom": "汤姆", "Mary": "玛丽", "John": "约翰", "Mike": "迈克", "Bill": "比尔", "Bob": "鲍勃",
    "Jack": "杰克", "Jim": "吉姆", "Nancy": "南希", "Tony": "托尼", "Alice": "爱丽丝",
    "Smith": "史密斯", "Boston": "波士顿", "Kyoto": "京都", "Osaka": "大阪",
}  # fmt: skip
_FRENCH_NAMES = {"Tom": "Tom", "Mary": "Marie", "John": "John", "Boston": "Boston"}
_COUNTS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "twenty",
    "thirty",
)
_CHINESE_COUNTS = ("两", "三", "四", "五", "六", "七", "八", "九", "十", "二十", "三十")
_FRENCH_COUNTS = (
    "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix", "vingt", "trente",
)  # fmt: skip
_NUMERAL = "[一二两三四五六七八九十百千万第期周几]"
_MEASURES = re.compile(r" (dollars|euros|yen|yuan|kilo|meters|miles|percent|pounds|degrees|hours)")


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


class Variety:
    def __init__(self, names: Sequence[str], language: str, seed: int) -> None:
        self.names = names
        self.known = frozenset(names)
        self.chinese = language == "zh"
        self.random = random.Random(seed)

    def vary(self, pairs: Iterable[Pair], pronoun_share: float = 0.0) -> list[Pair]:
        """A new version of each pair that has something to swap."""
        varied = []
        for pair in pairs:
            changed = self._swap_names(self._swap_numbers(pair))
            if self.random.random() < pronoun_share:
                changed = self._name_the_subject(changed)
            if changed != pair and part_of(changed[0]) == "train":
                varied.append(changed)
        return varied

    def _name(self) -> str:
        name = self.random.choice(self.names)
        kind = self.random.random()
        if kind < 0.1:
            return f"{name} {self.random.choice(self.names)}"
        if kind < 0.4:  # half of one name and half of another, which no model can have memorised
            other = self.random.choice(self.names)
            return name[: (len(name) + 1) // 2] + other[len(other) // 2 :]
        return name

    def _swap_names(self, pair: Pair) -> Pair:
        source, target = pair
        table = _CHINESE_NAMES if self.chinese else _FRENCH_NAMES
        for name in dict.fromkeys(_NAME.findall(source)):
            if name not in table and name not in self.known:
                continue
            written = name if name in target else table.get(name, name)
            if source.count(name) == target.count(written):
                new = self._name()
                source, target = source.replace(name, new), target.replace(written, new)
        return source, target

    def _name_the_subject(self, pair: Pair) -> Pair:
        source = re.match(r"(He|She) ", pair[0])
        target = re.match(r"[他她](?![们的])" if self.chinese else r"(Il|Elle)(?= )", pair[1])
        if not source or not target:
            return pair
        name = self._name()
        return name + pair[0][source.end(1) :], name + pair[1][target.end() :]

    def _number(self, like: str) -> str:
        length = len(like) if self.random.random() < 0.6 else self.random.randint(1, 6)
        if like.startswith("0"):
            return "".join(self.random.choices("0123456789", k=len(like)))
        return str(self.random.randrange(max(2, 10 ** (length - 1)), 10**length))

    def _swap_numbers(self, pair: Pair) -> Pair:
        source, target = self._spell_in_digits(pair)
        pattern = re.compile(r"(?<![A-Za-z\d])\d+(?![A-Za-z\d])") if self.chinese else _NUMBER
        numbers = pattern.findall(source)
        if sorted(numbers) != sorted(pattern.findall(target)) or "1" in numbers:
            return pair
        new = {number: self._number(number) for number in numbers}
        point = "." if self.chinese else ","
        if len(numbers) == 1 and _MEASURES.search(source) and self.random.random() < 0.4:
            new[numbers[0]] += "." + str(self.random.randrange(1, 100))
        return (
            pattern.sub(lambda found: new[found[0]], source),
            pattern.sub(lambda found: new[found[0]].replace(".", point), target),
        )

    def _spell_in_digits(self, pair: Pair) -> Pair:
        """`three books` becomes `3 books`, which gives many more sentences a number to swap."""
        source, target = pair
        found = re.findall(rf"(?<= )({'|'.join(_COUNTS)})(?= [a-z]+s\b)", source)
        if len(found) != 1:
            return pair
        place = _COUNTS.index(found[0])
        if self.chinese:
            written = rf"(?<!{_NUMERAL}){_CHINESE_COUNTS[place]}(?!{_NUMERAL})"
        else:
            written = rf"(?<= ){_FRENCH_COUNTS[place]}(?= )"
        target, replaced = re.subn(written, "27", target)
        return (source.replace(f" {found[0]} ", " 27 "), target) if replaced == 1 else pair
