"""Finds sentences and their Chinese translations in running text."""

import json
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

import regex
import sentencex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from recipes import pairs
from recipes.corpora.fetch import File, Files
from seq2seq.corpus.pairs import Pair

_USUAL_RATIO = 0.3  # Chinese characters for each English one
_MARKDOWN = MarkdownIt().enable("table")
# Formulas, placeholders, tags, addresses, and cross-references such as :numref:.
_MARKUP = regex.compile(r"[$\\{}<>\[\]|]|%[\d$.]*[a-z]|://|:\w+:")
_SLIDE_MARK = regex.compile(r"[\[(]~~.*?~~[\])]|[\[(](\*\*.*?\*\*)[\])]", regex.DOTALL)
_ENGLISH_TERM = regex.compile(r"(?<=\p{Han})（[A-Za-z][A-Za-z -]*）")
_EXAMPLE = regex.compile(
    r"""
    ^[-\d.>\ ]* (?:\p{Han}[^\n:：]{0,12}[:：]\ *)?     # a list marker and a label
    (["“]?[A-Z][^\n\p{Han}]*[.?!]["”']?)              # the English
    [-\s(（—–]* (?:(?:中文)?(?:翻译|中文|译文)[:：]\s*)?  # a bracket, a dash or a new line
    (?!\#|\d+\.\ )([^\n]*\p{Han}[^\n]*[。？！]["”]?)      # the Chinese
    [)）\ ]*$
    """,
    regex.MULTILINE | regex.VERBOSE,
)
_QUOTED = regex.compile(r'^["“]([^"“”]+)["”]$')


class Section(NamedTuple):
    """A heading or a piece of code, and what follows it up to the next one."""

    shape: list[str]
    paragraphs: list[str]


def fits(pair: Pair) -> bool:
    """Whether the Chinese is about as long as a translation of the English would be."""
    english, chinese = pair
    # Names, code and formulas are copied, so they count as they do in the English.
    length = sum(_USUAL_RATIO if character.isascii() else 1 for character in chinese)
    return 0.4 < (length + 3) / (_USUAL_RATIO * len(english) + 3) < 2


def sentences(passage: Pair) -> list[Pair]:
    """The passage sentence by sentence, or nothing if its two sides do not match so."""
    english, chinese = (
        [part.strip() for part in sentencex.segment(language, text) if part.strip()]
        for language, text in zip(("en", "zh"), passage, strict=True)
    )
    found = list(zip(english, chinese, strict=False))
    return found if len(english) == len(chinese) and all(map(fits, found)) else []


def split(passages: Iterable[Pair]) -> Iterator[Pair]:
    """For passages known to be translations: one that cannot be split stays whole."""
    return (pair for passage in passages for pair in sentences(passage) or [passage])


def sure_sentences(passages: Iterable[Pair]) -> Iterator[Pair]:
    """For loose translations: only sentences that match in their digits, and hold no markup."""
    for pair in chain.from_iterable(map(sentences, passages)):
        if pairs.is_sound(pair, _USUAL_RATIO) and not _MARKUP.search(" ".join(pair)):
            yield pair


def word_notes(files: Files) -> Iterator[Pair]:
    """Notes on English words, in which an English example is followed by its Chinese."""
    for file in files:
        for found in _EXAMPLE.findall(file.text.replace("*", "")):
            english, chinese = (_QUOTED.sub(r"\1", side) for side in found)
            yield from split([(english, chinese)])


def documents(english_mark: str, chinese_mark: str, *parts: Files) -> Iterator[Pair]:
    """Markdown files and notebooks, whose translations' paths differ by these marks."""
    files = {file.name: file for file in chain(*parts)}
    for name, file in files.items():
        if english_mark in name and (twin := files.get(name.replace(english_mark, chinese_mark))):
            found = sure_sentences(_paragraph_pairs(_sections(file), _sections(twin)))
            yield from filter(_shares_its_names, found)


def _shares_its_names(pair: Pair) -> bool:
    """A name in the Chinese that the English lacks shows a paragraph paired with the wrong one."""
    english, chinese = map(str.lower, pair)
    return all(name in english for name in regex.findall(r"[a-z]+", chinese))


def _paragraph_pairs(english: list[Section], chinese: list[Section]) -> Iterator[Pair]:
    """Translations drift from their originals, so only sections of the same shape are paired."""
    shapes = ([" ".join(section.shape) for section in side] for side in (english, chinese))
    matcher = SequenceMatcher(None, next(shapes), next(shapes), autojunk=False)
    for first, second, count in matcher.get_matching_blocks():
        for n in range(count):
            sides = english[first + n].paragraphs, chinese[second + n].paragraphs
            for text, translation in zip(*sides, strict=True):
                # Translators add the English term in brackets: 编码器（encoder）.
                yield text, translation if "(" in text else _ENGLISH_TERM.sub("", translation)


def _sections(file: File) -> list[Section]:
    sections = [Section([], [])]
    tokens = _MARKDOWN.parse(_SLIDE_MARK.sub(r"\1", _markdown(file)))
    for place, token in enumerate(tokens):
        if token.type in ("heading_open", "fence"):
            sections.append(Section([token.tag], []))
        elif token.type == "paragraph_open":
            sections[-1].shape.append(str(token.level))  # its depth in lists and quotes
            sections[-1].paragraphs.append("".join(map(_shown, tokens[place + 1].children or ())))
    return [section for section in sections if section.paragraphs]


def _markdown(file: File) -> str:
    if not file.name.endswith(".ipynb"):
        return file.text
    return "\n\n".join(
        "".join(cell["source"]) if cell["cell_type"] == "markdown" else "```\n```"
        for cell in json.loads(file.text)["cells"]
    )


def _shown(token: Token) -> str:
    if token.type == "text":
        # Beside Chinese punctuation, the marks of emphasis are left as text.
        return token.content.replace("*", "")
    return token.content if token.type == "code_inline" else " " * token.type.endswith("break")
