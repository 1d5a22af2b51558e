"""Parsers of the sources of `wide.en-zh` that are records rather than running text."""

import csv
import gettext
import io
import json
import re
from collections.abc import Iterator

import yaml

from recipes.corpora import bilingual, prose
from recipes.corpora.fetch import Files
from recipes.corpora.monolingual import commonest_words
from seq2seq.corpus.pairs import Pair

_COMMON_WORDS = 20_000
_FULL_WIDTH_STOPS = {".": "。", "?": "？", "!": "！"}
_SPACE_BETWEEN_TOKENS = re.compile(r" (?=[.,?!;:]|n't\b|'(?:s|m|d|ll|re|ve)\b)")


def hsk(files: Files) -> Iterator[Pair]:
    for file in files:
        yield from ((row["en"], row["chinese"]) for row in yaml.safe_load(file.text)["sentences"])


def senses(field: str, files: Files) -> Iterator[Pair]:
    """The example or the explanation of each sense of each word."""
    for file in files:
        for sense in json.loads(file.text).get("definitions", ()):
            yield sense.get(f"{field}_en") or "", sense.get(f"{field}_cn") or ""


def hanzigraph(files: Files, frequencies: Files, *, common: bool) -> Iterator[Pair]:
    """The sentences that have common words only, or the others."""
    known = set(commonest_words(frequencies)[:_COMMON_WORDS])
    for row in (row for file in files for row in json.loads(file.text)):
        english, chinese = row["en"], "".join(row["zh"])
        # Rows without pinyin come from other corpora, and a $ is left over from the prompt.
        if "pinyin" not in row or "$" in chinese:
            continue
        if known.issuperset(word for word in row["zh"] if word.isalpha()) == common:
            stop = _FULL_WIDTH_STOPS.get(english[-1:], "") if chinese[-1:].isalnum() else ""
            yield english, chinese + stop


def gsm8k(english: Files, chinese: Files) -> Iterator[Pair]:
    return prose.split(bilingual.aligned(english, chinese))


def woz(multi: Files, multi_zh: Files, cross: Files, cross_en: Files) -> Iterator[Pair]:
    """MultiWOZ was translated into Chinese, and CrossWOZ into English."""
    rows = [
        *_turns(multi, multi_zh, "log", "text"),
        *((english, text) for text, english in _turns(cross, cross_en, "messages", "content")),
    ]
    return ((_SPACE_BETWEEN_TOKENS.sub("", english), chinese) for english, chinese in rows)


def messages(files: Files) -> Iterator[Pair]:
    """A program's compiled translations, less those that have plural forms."""
    for file in files:
        # gettext has no public way to list the messages that it has read.
        catalog = vars(gettext.GNUTranslations(io.BytesIO(file.content)))["_catalog"]
        yield from prose.sure_sentences(
            (key.split("\x04")[-1], text)  # a message's context comes before this byte
            for key, text in catalog.items()
            if isinstance(key, str)
        )


def wiktionary(files: Files) -> Iterator[Pair]:
    for file in files:
        yield from ((row[1], row[0]) for row in csv.reader(io.StringIO(file.text, newline="")))


def _turns(originals: Files, translations: Files, turns: str, text: str) -> Iterator[Pair]:
    """Each turn of the translated dialogues, after its original."""
    for original, translation in zip(originals, translations, strict=True):
        dialogues = json.loads(original.text)
        for name, dialogue in json.loads(translation.text).items():
            both = zip(dialogues[name][turns], dialogue[turns], strict=True)
            yield from ((first[text], second[text]) for first, second in both)
