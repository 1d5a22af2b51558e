"""Parsers of English text with its translation."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from recipes.corpora.fetch import Files
from recipes.corpora.monolingual import cells, lines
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
    counts = {row[0]: int(row[1]) for row in map(str.split, lines(frequencies))}
    common = sorted((word for word in senses if word in counts), key=lambda word: -counts[word])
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


def jec(files: Files) -> Iterator[Pair]:
    import xlrd  # type: ignore[import-not-found, import-untyped, unused-ignore]

    for file in files:
        sheet = xlrd.open_workbook(file_contents=file.content).sheet_by_index(0)
        rows = zip(sheet.col_values(2), sheet.col_values(3), strict=True)
        # X and Y stand for any noun.
        yield from (pair for pair in rows if not re.search(r"\b[XY]\b", pair[0]))


def storybooks(english: Files, chinese: Files) -> Iterator[Pair]:
    originals = _stories(english)
    for number, pages in _stories(chinese).items():
        if len(originals.get(number, ())) == len(pages):
            yield from zip(originals[number], pages, strict=True)


def xquad(english: Files, chinese: Files) -> Iterator[Pair]:
    questions, translations = _questions(english), _questions(chinese)
    return ((question, translations[key]) for key, question in questions.items())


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


def _stories(files: Files) -> dict[str, list[str]]:
    """The title and pages of each story by its number. Some other licences bar commercial use."""
    return {
        PurePosixPath(file.name).name[:4]: file.text.removeprefix("#").split("\n##")[:-1]
        for file in files
        if "License: [CC-BY]" in file.text
    }


def _questions(files: Files) -> dict[str, str]:
    articles = (article for file in files for article in json.loads(file.text)["data"])
    paragraphs = (paragraph for article in articles for paragraph in article["paragraphs"])
    return {row["id"]: row["question"] for paragraph in paragraphs for row in paragraph["qas"]}
