"""Parsers of English text with its translation."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from recipes.corpora import prose
from recipes.corpora.fetch import Files
from recipes.corpora.monolingual import cells, commonest_words, lines
from seq2seq.corpus.pairs import Pair

_DICTIONARY_WORDS = 24_000
_ENTRY = re.compile(r"\S+ (\S+) \[(.+?)\] /(.+)/")
_PLAIN_SENSE = re.compile(r"(?!surname |.*\b(?:sb|sth)\b)[A-Za-z][A-Za-z '!?-]{0,50}")
_REMARK = re.compile(r"\s*\(.*?\)")
_PO_ENTRY = re.compile(r'^(#, fuzzy.*\n)?msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)', re.MULTILINE)
_MARKUP = re.compile(r"[`*|\n]|::")


def aligned(english: Files, translated: Files) -> Iterator[Pair]:
    return zip(lines(english), lines(translated), strict=True)


def two_columns(files: Files) -> Iterator[Pair]:
    return ((row[0], row[1]) for row in cells(files))


def tatoeba(english: Files, translated: Files, links: Files) -> Iterator[Pair]:
    sources, targets = ({row[0]: row[2] for row in cells(side)} for side in (english, translated))
    for target, source in cells(links):
        if source in sources and target in targets:
            yield sources[source], targets[target]


def cedict(dictionary: Files, frequencies: Files) -> list[Pair]:
    """The first plain sense of the commonest words."""
    senses = defaultdict(list)
    for entry in filter(None, map(_ENTRY.match, lines(dictionary))):
        word, pinyin, glosses = entry.groups()
        found = [gloss.strip() for gloss in re.split("[/;]", _REMARK.sub("", glosses))]
        if usable := list(filter(_PLAIN_SENSE.fullmatch, found)):
            # A word's usual reading is no proper name, and has the most senses.
            senses[word].append((pinyin.islower(), len(usable), usable[0].removeprefix("to ")))
    common = [word for word in commonest_words(frequencies) if word in senses]
    return [(max(senses[word])[2], word) for word in common[:_DICTIONARY_WORDS]]


def tufs(files: Files) -> list[Pair]:
    """Words of the two languages that share a concept's number."""
    words = defaultdict(list)
    for row in cells(files):
        if len(row) > 3 and row[0].isdigit():
            words[row[0], row[1]].append(_REMARK.sub("", row[3]).split(";")[0])
    return [
        (found[0], chinese)
        for (concept, language), found in words.items()
        if language == "en"
        for chinese in words.get((concept, "zh"), ())
    ]


def massive(english: Files, chinese: Files) -> Iterator[Pair]:
    requests = {row["id"]: row["utt"] for row in map(json.loads, lines(english))}
    for row in map(json.loads, lines(chinese)):
        # A localised request names another city or singer, so it is no translation.
        if all(slot["method"] != "localization" for slot in row.get("slot_method", ())):
            yield requests[row["id"]], row["utt"]


def conll(files: Files) -> Iterator[Pair]:
    """xSID and Universal Dependencies give both texts in a sentence's comments."""
    for block in (block for file in files for block in file.text.split("\n\n")):
        texts = dict(re.findall(r"^# text(?:[-_](en))?(?::| =) (.+)", block, re.MULTILINE))
        if len(texts) == 2:
            yield texts["en"], texts[""]


def xquad(english: Files, chinese: Files) -> Iterator[Pair]:
    questions, translations = _questions(english), _questions(chinese)
    return ((question, translations[key]) for key, question in questions.items())


def xquad_passages(english: Files, chinese: Files) -> Iterator[Pair]:
    passages = zip(_passages(english), _passages(chinese), strict=True)
    return prose.sure_sentences((first["context"], second["context"]) for first, second in passages)


def mgsm(english: Files, chinese: Files) -> Iterator[Pair]:
    rows = zip(cells(english), cells(chinese), strict=True)
    return ((problem[0], translation[0]) for problem, translation in rows)


def tico19(files: Files) -> Iterator[Pair]:
    return ((row[2], row[3]) for row in cells(files) if row[0] == "en")


def gettext(files: Files) -> Iterator[Pair]:
    """Finished translations without reStructuredText markup."""
    for fuzzy, *quoted in (entry for file in files for entry in _PO_ENTRY.findall(file.text)):
        english, translated = (ast.literal_eval(f"({text})") for text in quoted)
        if not fuzzy and not _MARKUP.search(english + translated):
            yield english, translated


def _questions(files: Files) -> dict[str, str]:
    return {row["id"]: row["question"] for passage in _passages(files) for row in passage["qas"]}


def _passages(files: Files) -> Iterator[dict[str, Any]]:
    articles = (article for file in files for article in json.loads(file.text)["data"])
    return (passage for article in articles for passage in article["paragraphs"])
