"""Recognising a table's header, and which of its columns to read."""

import re

Languages = tuple[str | None, str | None]

_NAMES = {
    "source": "source src input original 原文",
    "target": "target tgt trg output translation reference 译文",
    "en": "en eng english anglais 英文 英语",
    "fr": "fr fra french français francais 法文 法语",
    "zh": "zh cmn cn chinese mandarin 中文 汉语",
    "de": "de deu german",
    "es": "es spa spanish",
    "it": "it ita italian",
    "pt": "pt por portuguese",
    "ja": "ja jpn japanese",
    "ru": "ru rus russian",
}
_MEANINGS = {name: meaning for meaning, names in _NAMES.items() for name in names.split()}
_FILLER = re.compile(r"\b(words?|sentences?|text|phrases?)\b|\W")


def header_columns(cells: list[str], languages: Languages) -> tuple[int, int] | None:
    """The source's and the target's column, if these cells name them."""
    places: dict[str | None, int] = {}
    for place, cell in enumerate(cells):
        if meaning := _MEANINGS.get(_FILLER.sub("", cell.lower().replace("_", " "))):
            places.setdefault(meaning, place)
    named = [meaning for meaning in places if meaning not in ("source", "target")]
    if len(named) < 2:  # beside two languages, "source" would say where a row came from
        named = list(places)
    if len(named) < 2:
        return None
    source = next((name for name in (languages[0], "source") if name in named), None)
    target = next((name for name in (languages[1], "target") if name in named), None)
    others = (name for name in named if name not in (source, target))
    return places[source or next(others)], places[target or next(others)]
