"""Everyday sentences in English and Chinese, made from model-made patterns and word lists.

`{food}` is a gap for an entry of that list in `words.yaml`, and `{food2}` for another entry.
`[a/b]` is a choice that both sides make alike. `(a/b)` are ways to say one thing: a source takes
any of them, and a translation the first.

After a dot comes a form. In English it is `a`, one of a verb's (`s`, `ed`, `en`, `ing`), or a
word to replace "my". In Chinese, `量` keeps the measure word of `本~书`, and any other form goes
where the bar is in `洗|衣服`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import cycle
from pathlib import Path
from random import Random

import yaml

from recipes import pairs
from recipes.phrases import capitalized
from seq2seq.corpus.lines import read_lines
from seq2seq.corpus.pairs import Pair

_FOLDER = Path(__file__).parent
_GAP = re.compile(r"\{(([a-z]+)\d?)((?:\.\w+)*)\}")
_CHOICE = re.compile(r"\[([^]]*)\]")
_WORDINGS = re.compile(r"\(([^)]*)\)")
_SIGNS = re.compile(r".~|\|")
_TAKES_AN = re.compile(r"(?!U|eu|uni)(?i:[aeiou])")
_TAKES_ES = re.compile(r"(?:[ox]|[cs]h|[^aeiou]y)$")
_CLAUSE = 45  # characters of English


def everyday(count: int, into_english: bool, random: Random) -> Iterator[Pair]:
    """English first."""
    for pattern in random.choices(pairs.read(_FOLDER / "patterns.tsv"), k=count):
        english, chinese = _filled(pattern, into_english, random)
        yield capitalized((english, _SIGNS.sub("", chinese)))


def run_together(rows: Sequence[Pair], into_english: bool, random: Random) -> Iterator[Pair]:
    """Two short sentences as one, the way people type them, so that a model drops neither."""
    short = [pair for pair in rows if len(pair[0]) <= _CLAUSE]
    random.shuffle(short)
    for first, (english, chinese) in zip(short[::2], short[1::2], strict=False):
        if not (first[0].endswith(".") and first[1].endswith("。")):
            continue
        joint = ". "
        if not into_english:
            joint = random.choice([", ", " and ", ", and "]) if english.endswith(".") else ", "
            english = re.sub(r"^(?!I\b|Tom|Mary).", lambda one: one[0].lower(), english)
        yield first[0][:-1] + joint + english, f"{first[1][:-1]}，{chinese}"


def _filled(pattern: Pair, into_english: bool, random: Random) -> Pair:
    choices = [random.randrange(one.count("/") + 1) for one in _CHOICE.findall(pattern[0])]
    entries: dict[str, Pair] = {}
    for name, kind, _ in _GAP.findall(pattern[0]):
        while name not in entries:
            entry = _filled(random.choice(_words()[kind]), into_english, random)
            if entry not in entries.values():
                entries[name] = entry

    def write(side: int) -> str:
        picks = cycle(choices)  # the Chinese may repeat a choice in each of its wordings
        inflect = (_in_english, _in_chinese)[side]
        is_source = side == (1 if into_english else 0)
        wordings = None if is_source else 1
        text = _CHOICE.sub(lambda one: one[1].split("/")[next(picks)], pattern[side])
        text = _WORDINGS.sub(lambda one: random.choice(one[1].split("/")[:wordings]), text)
        return _GAP.sub(
            lambda gap: reduce(inflect, gap[3].split(".")[1:], entries[gap[1]][side]), text
        )

    return write(0), write(1)


def _in_english(words: str, form: str) -> str:
    if form == "a":
        return f"{'an' if _TAKES_AN.match(words) else 'a'} {words}"
    verb, space, rest = words.partition(" ")
    if inflected := _verb_forms(verb).get(form):
        return inflected + space + rest
    return re.sub(r"\bmy\b", form, words)


def _in_chinese(words: str, form: str) -> str:
    return words.replace("~", "", 1) if form == "量" else words.replace("|", form, 1)


@cache
def _verb_forms(verb: str) -> dict[str, str]:
    stem = re.sub(r"(?<=[^aeiou])y$", "i", verb)
    third = "has" if verb == "have" else stem + ("es" if _TAKES_ES.search(verb) else "s")
    past = stem.removesuffix("e") + "ed"
    forms = _irregular_verbs().get(verb, [past, past, verb.removesuffix("e") + "ing"])
    return dict(zip(("s", "ed", "en", "ing"), (third, *forms), strict=True))


@cache
def _irregular_verbs() -> dict[str, list[str]]:
    return {row[0]: row[1:] for row in map(str.split, read_lines(_FOLDER / "verbs.tsv"))}


@cache
def _words() -> dict[str, list[Pair]]:
    lists = yaml.safe_load((_FOLDER / "words.yaml").read_bytes())
    entries = {kind: (one.partition("=") for one in lists[kind].split("; ")) for kind in lists}
    return {kind: [(one[0], one[2]) for one in found] for kind, found in entries.items()}
