"""How often each kind of troublesome input arrives with its meaning, on generated sentences."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random

import yaml

from recipes.phrases import phrases
from recipes.taught import quantities
from recipes.taught.quantities import Quantity
from seq2seq.translator import Translator

_FRAMES = yaml.safe_load(Path(__file__).with_name("frames.yaml").read_bytes())
_MARKS = [
    ("**", "**"),
    ("<b>", "</b>"),
    ("~~", "~~"),
    ("[", "]"),
    ("【", "】"),
    ("", "[7]"),
    ("", "™"),
]
_THINGS = [
    "{{{a}}}", "{{{{{a}_{b}}}}}", "%s", "%({a})d", "@{a}_{b}", "#{A}{B}", "{a}_{b}", "{a}{B}()",
    "{a}_{n}.txt", "{a}.co.uk", "C:\\{A}\\{b}", "/usr/{a}/{b}", "`{a} -{n}`", "{n} + {m} = {sum}",
    "${{{a}}}", "--{a}-{b}", "torch.{a}", "{a}_{b}[{n}]",
]  # fmt: skip
# None is among those that are taught, and French spells none of them the same for the same sense.
_LABELS = (
    "Problem", "Caution", "Idea", "Task", "Rule", "Fact", "News", "Title", "Homework", "Story",
    "Lesson", "Request", "Reply", "Complaint", "Proof", "Choice", "Mistake", "Quote", "Joke",
    "Dream",
)  # fmt: skip
_TRIES = 10
_PARTS = ("batch", "river", "lemon", "token", "north", "paper", "state", "cloud", "mask", "orbit")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_POWERS = {
    "en": {"thousand": 3, "million": 6, "billion": 9},
    "fr": {"mille": 3, "million": 6, "milliard": 9},
    "zh": {"万": 4, "亿": 8},
}
_NUMERAL = r"[\d零一二两三四五六七八九十百千万亿]"
# A mark may take in the noun's article or measure word.
_ARTICLE = r"(?:(?i:the|an?|le|la|une?) |[lL]'|[一这那]?\w)"
_LEADING_PARTS = ("-", "minus ", "moins ", "零下", "hundred ", "hundred and ", "cent ", "ty ")


@dataclass(frozen=True)
class Case:
    source: str
    is_right: Callable[[str], bool]


class Cases:
    """Each method in KINDS makes one case."""

    def __init__(self, translator: Translator, seed: int) -> None:
        self.translator = translator
        self.source, self.target = (code or "" for code in translator.config.languages)
        self.random = Random(seed)
        self.phrases = phrases(self.source, self.target)

    def capitals(self) -> Case:
        plain = self._frame("sentence")
        word = self.random.choice(list(re.finditer("[A-Za-z]+", plain)))
        source = plain[: word.start()] + word[0].upper() + plain[word.end() :]
        return Case(source, lambda output: output == self._alone([plain])[0])

    def marks(self) -> Case:
        """Around a noun that the model translates when it has no marks."""
        for _ in range(_TRIES):
            (word, meanings), frame = self._noun(), self._frame("noun", "{}")
            if re.search(rf"(?:{meanings})s?(?![a-z])", self._alone([frame.format(word)])[0]):
                break
        left, right = self.random.choice(_MARKS)
        marked = rf"{re.escape(left)}{_ARTICLE}?(?:{meanings})\w?{re.escape(right)}"
        if right == "[7]" and frame[:-1].endswith("{}"):  # a note on the whole sentence
            marked = r"\[7\]\W*$"
        return Case(
            frame.format(left + word + right), lambda output: bool(re.search(marked, output))
        )

    def things(self) -> Case:
        (a, b), (n, m) = self.random.sample(_PARTS, 2), self.random.sample(range(2, 99), 2)
        parts = {"a": a, "b": b, "A": a.title(), "B": b.title(), "n": n, "m": m, "sum": n + m}
        return self._as_typed("thing", self.random.choice(_THINGS).format(**parts))

    def small_digits(self) -> Case:
        power = str(self.random.randint(2, 12)).translate(_SUPERSCRIPTS)
        number = self.random.randint(2, 60)
        return self._as_typed(
            "count", self.random.choice([f"10{power}", f"{number}½", f"{number}¾"])
        )

    def units(self) -> Case:
        return self._quantity(self.random.choice(["money", "measure", "temperature", "percent"]))

    def number_words(self) -> Case:
        quantity = self._unseen(quantities.whole)
        return self._same_quantity("count", quantity[1][self.source], quantity)

    def magnitudes(self) -> Case:
        word, power = self.random.choice(list(_POWERS[self.source].items()))
        figure = Decimal(self.random.randint(11, 999)) / self.random.choice([1, 1, 10])
        value = figure * 10**power
        right = [f"{value:,.0f}", f"{value:.0f}"] + [
            f"{(value / 10**other).normalize():f}{name}"
            for name, other in _POWERS[self.target].items()
        ]
        if self.target == "fr":
            right = [text.replace(",", "").replace(".", ",") for text in right]
        typed = f"{figure}{'' if self.source == 'zh' else ' '}{word}"
        return Case(self._frame("magnitude", typed), lambda output: holds(output, right))

    def times_and_dates(self) -> Case:
        if self.random.random() < 0.25:
            quantity = self._unseen(quantities.large)
            return self._same_quantity("count", quantity[0][self.source], quantity)
        return self._quantity(self.random.choice(["time", "date"]))

    def quoted(self) -> Case:
        parts = self._several("sentence")
        marks = self.random.choice(["“”", "（）"] if self.source == "zh" else ["“”", "()", '""'])
        source = marks[0] + ("" if self.source == "zh" else " ").join(parts) + marks[1]
        matched = re.compile(r'[“"«].*[”"»]|[(（].*[)）]')
        return Case(
            source, lambda output: self._has_each(output, parts) and bool(matched.fullmatch(output))
        )

    def ends_in_capital(self) -> Case:
        parts = [self.random.choice(_FRAMES["capital"]), self._frame("sentence")]
        return Case(" ".join(parts), lambda output: self._has_each(output, parts))

    def lists(self) -> Case:
        parts = self._several("line")
        parts[-1] += self.random.choice(["", "。" if self.source == "zh" else "."])
        return Case("\n".join(parts), lambda output: output.split("\n") == self._alone(parts))

    def loops(self) -> Case:
        (word, meanings), (last, last_meanings) = self._noun(), self._noun()
        while last == word:
            last, last_meanings = self._noun()
        times = self.random.randint(20, 60)
        clause, end = (
            ("我看见了{}，", "然后我画了{}。")
            if self.source == "zh"
            else ("I saw the {}, ", "and then I drew the {}.")
        )

        def is_right(output: str) -> bool:
            return [len(re.findall(one, output)) for one in (meanings, last_meanings)] == [times, 1]

        return Case(clause.format(word) * times + end.format(last), is_right)

    def ordinary_words(self) -> Case:
        """Alone, after a label, or in English inside Chinese."""
        noun, label = self.random.choice(_FRAMES["nouns"]), self.random.choice(_LABELS)
        english, meanings = noun[0].split("|")[0], self._meanings(noun)
        if self.source == "zh":
            sources = [self._frame("noun", english), noun[2].split("|")[0]]
        else:
            sources = [english.title(), f"{label}: {self._frame('noun', english).lower()}"]
        copied = r"[A-Za-z]" if self.target == "zh" else rf"[\u4e00-\u9fff]|{label}\b"
        return Case(
            self.random.choice(sources),
            lambda output: (
                bool(re.search(meanings, output.lower())) and not re.search(copied, output)
            ),
        )

    def set_phrases(self) -> Case:
        source, target = self.random.choice(self.phrases)
        return Case(source, lambda output: _letters(output) == _letters(target))

    def names(self) -> Case:
        return self._as_typed("name", self.random.choice(_FRAMES["names"]))

    def _frame(self, kind: str, filling: str = "") -> str:
        text: str = self.random.choice(_FRAMES[kind])[self.source == "zh"]
        return text.replace("{}", filling)

    def _several(self, kind: str) -> list[str]:
        rows = self.random.sample(_FRAMES[kind], self.random.randint(2, 3))
        return [row[self.source == "zh"] for row in rows]

    def _noun(self) -> tuple[str, str]:
        """A noun in the source language, and a pattern of its translations."""
        noun = self.random.choice(_FRAMES["nouns"])
        return noun[2 * (self.source == "zh")].split("|")[0], self._meanings(noun)

    def _meanings(self, noun: list[str]) -> str:
        return noun[("en", "fr", "zh").index(self.target)]

    def _as_typed(self, kind: str, typed: str) -> Case:
        # What a model loses is put back after the final mark, which does not count as arriving.
        return Case(
            self._frame(kind, typed),
            lambda output: output.count(typed) == 1 and not output.endswith(typed),
        )

    def _alone(self, texts: list[str]) -> list[str]:
        return [result.text for result in self.translator.translate_in_detail(texts)]

    def _has_each(self, output: str, parts: list[str]) -> bool:
        return all(part in output for part in self._alone(parts))

    def _unseen(self, make: Callable[[Random], Quantity]) -> Quantity:
        """Held out of the rows that scripts make, unless it has only one or two digits."""
        long = quantities.is_long(make(self.random))
        while True:
            quantity = make(self.random)
            if quantities.is_unseen(quantity) if long else not quantities.is_long(quantity):
                return quantity

    def _quantity(self, kind: str) -> Case:
        quantity = self._unseen(quantities.KINDS[kind])
        return self._same_quantity(kind, self.random.choice(quantity)[self.source], quantity)

    def _same_quantity(self, kind: str, spellings: list[str], quantity: Quantity) -> Case:
        right = [text for form in quantity for text in form[self.target]]
        typed = self.random.choice(spellings)
        right += [text.replace("yuans", "yuan").replace("yens", "yen") for text in right]
        if self.target == "en":
            right += [re.sub(r"^(\d)(\d{3})\b", r"\1,\2", text) for text in right]
        if re.match("[$€£¥]", typed):  # every language reads these
            right.append(typed)
        source = self._frame(kind, typed)
        return Case(source[0].upper() + source[1:], lambda output: holds(output, right))


KINDS: dict[str, Callable[[Cases], Case]] = {
    "A word in capitals": Cases.capitals,
    "Marks around a word": Cases.marks,
    "Things that are not words": Cases.things,
    "Powers and fractions": Cases.small_digits,
    "Units and signs": Cases.units,
    "Numbers in words": Cases.number_words,
    "Magnitudes": Cases.magnitudes,
    "Separators, times and dates": Cases.times_and_dates,
    "Sentences in quotes or brackets": Cases.quoted,
    "A sentence that ends in a capital": Cases.ends_in_capital,
    "A list with no marks": Cases.lists,
    "A clause many times over": Cases.loops,
    "Ordinary words": Cases.ordinary_words,
    "Set phrases": Cases.set_phrases,
    "Rare names": Cases.names,
}
_ENGLISH_ONLY = (Cases.capitals, Cases.ends_in_capital)


def mistakes(
    translator: Translator, count: int, seed: int
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each kind that applies, and those of its `count` sources that came out wrong."""
    maker = Cases(translator, seed)
    for title, make in KINDS.items():
        if maker.source == "en" or make not in _ENGLISH_ONLY:
            cases = [make(maker) for _ in range(count)]
            results = translator.translate_in_detail([case.source for case in cases])
            judged = zip(cases, results, strict=True)
            yield (
                title,
                [(case.source, one.text) for case, one in judged if not case.is_right(one.text)],
            )


def holds(output: str, spellings: list[str]) -> bool:
    """Whether one of them is there, and is not just a part of another number."""
    spelled = "|".join(
        r"[ -]?".join(map(re.escape, re.sub(r"(?<=\w)-| ", "", text))) for text in spellings
    )
    before = "".join(f"(?<!{text})" for text in (_NUMERAL, r"\d[.,]", *_LEADING_PARTS))
    after = r"(?!\d|[.,]\d|-\w| hundred| cents?\b)"
    return bool(
        re.search(
            rf"{before}(?:{spelled})(?!(?<={_NUMERAL}){_NUMERAL}){after}", output, re.IGNORECASE
        )
    )


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
