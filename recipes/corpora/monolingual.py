"""Parsers of text in one language."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import chain

from recipes.corpora.fetch import Files


def lines(files: Files) -> Iterator[str]:
    # splitlines() would also break inside a sentence, at U+2028, and shift aligned files.
    return (line for file in files for line in file.text.removesuffix("\n").split("\n"))


def cells(files: Files) -> Iterator[list[str]]:
    return (line.split("\t") for line in lines(files) if line)


def commonest_words(files: Files) -> list[str]:
    """The words of jieba's dictionary, by falling count."""
    counts = {row[0]: int(row[1]) for row in map(str.split, lines(files))}
    return sorted(counts, key=lambda word: -counts[word])


def tatoeba(files: Files) -> Iterator[str]:
    return (row[2] for row in cells(files))


def wordnet(files: Files) -> Iterator[str]:
    """The quoted examples after each definition, which lack capitals and full stops."""
    for line in lines(files):
        for example in re.findall(r'"([^"]+)"', line.partition(" | ")[2]):
            yield example[0].upper() + example[1:] + ("." if example[-1].isalnum() else "")


def gsm8k(files: Files) -> Iterator[str]:
    return (json.loads(line)["question"] for line in lines(files))


def columns(heading: str, files: Files) -> Iterator[str]:
    """The CSV cells whose heading matches, except in crowd work that was rejected."""
    for file in files:
        for row in csv.DictReader(io.StringIO(file.text, newline="")):
            if not row.get("Reject"):
                yield from (
                    text for key, text in row.items() if text and re.match(heading, key or "")
                )


def persona_chat(files: Files) -> Iterator[str]:
    for conversation in columns("Best Generated Conversation", files):
        yield from re.findall(r"^User \d: (.+)", conversation, re.MULTILINE)


def dialogues(turns: str, text: str, *parts: Files) -> Iterator[str]:
    """JSON lists of dialogues, given the keys of a dialogue's turns and of a turn's text."""
    for file in chain(*parts):
        yield from (turn[text] for dialogue in json.loads(file.text) for turn in dialogue[turns])


def star(files: Files) -> Iterator[str]:
    for file in files:
        events = json.loads(file.text)["Events"]
        yield from (event["Text"] for event in events if event.get("Action") == "utter")
