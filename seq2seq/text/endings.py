"""A clause that ends in a comma. A model knows whole sentences, so it would invent the rest."""

from collections.abc import Iterator

from seq2seq.text.editing import Edit
from seq2seq.text.rules.draft import TAKEN_OFF, Claim
from seq2seq.text.source import Source

_GREETING_WORDS = 2  # "Dear Tom," is whole as it is


def final_comma(text: str, language: str | None) -> Iterator[Claim]:
    body = text.rstrip(" " + TAKEN_OFF)
    if body.endswith(tuple(",;，；")) and (language == "zh" or len(body.split()) > _GREETING_WORDS):
        yield Claim(len(body) - 1, len(body), "respelling", "。" if language == "zh" else ".")


def put_back(source: Source, text: str, language: str | None) -> list[Edit]:
    """The comma returns only in Chinese. Elsewhere the next clause will start with a capital."""
    if language != "zh" or source.marks_are_placed or not text.endswith("。"):
        return []
    comma = {",": "，", ";": "；"}.get(source.typed.rstrip(" \"'”’")[-1:])
    return [Edit(len(text) - 1, len(text), comma)] if comma else []
