"""Any file of pairs as a table: spreadsheets, JSON and TMX here, and delimited text next door."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.etree import ElementTree

from seq2seq.corpus.archives import File
from seq2seq.corpus.delimited import read_delimited
from seq2seq.corpus.lines import Say, read_text
from seq2seq.corpus.names import meaning_of
from seq2seq.corpus.table import Table, tidy_rows
from seq2seq.errors import CorpusError

_SPREADSHEETS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_UNREAD = {
    ".apkg",
    ".arrow",
    ".doc",
    ".docx",
    ".numbers",
    ".parquet",
    ".pdf",
    ".rtf",
    ".7z",
    ".rar",
}
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"\xfd7zXZ", b"\xd0\xcf\x11\xe0")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_SPACE = re.compile(r"\s*")
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read_table(file: File, encoding: str | None, say: Say) -> Table:
    if file.suffix in _UNREAD:
        raise CorpusError(
            f"{file.name}: {file.suffix} files cannot be read; export it as CSV or plain text."
        )
    if file.suffix in _SPREADSHEETS:
        return _read_spreadsheet(file, say)
    if file.suffix == ".tmx":
        return _read_tmx(file)
    if file.content.startswith(_PACKED):
        raise CorpusError(
            f"{file.name} is an archive or a spreadsheet, not text; "
            "unpack it, or give it its real ending, such as .zip, .gz or .xlsx."
        )
    text = read_text(file, encoding, say)
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        return _read_json(text, file.name)
    return read_delimited(text, file.name, file.suffix, say)


def _read_spreadsheet(file: File, say: Say) -> Table:
    """The sheet that has the most rows of two cells or more."""
    from python_calamine import CalamineError, load_workbook

    try:
        book = load_workbook(io.BytesIO(file.content))
        grids = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise CorpusError(f"{file.name} cannot be opened as a spreadsheet ({error}).") from error
    sheets = {
        name: tidy_rows(enumerate((map(_as_text, cells) for cells in grid), 1))
        for name, grid in grids.items()
    }
    chosen = max(sheets, key=lambda name: sum(len(row.filled) > 1 for row in sheets[name]))
    if others := [
        f"{name!r} ({len(rows):,} rows)" for name, rows in sheets.items() if rows and name != chosen
    ]:
        say(f"{file.name}: read the sheet {chosen!r}, and not {', '.join(others)}.")
    return Table(file.name, sheets[chosen], "row")


def _read_tmx(file: File) -> Table:
    try:
        root = ElementTree.fromstring(file.content)
    except (ElementTree.ParseError, ValueError) as error:
        raise CorpusError(f"{file.name} is not valid TMX ({error}).") from error
    units = (
        {side.get(_XML_LANGUAGE, side.get("lang")): _segment(side) for side in unit.iter("tuv")}
        for unit in root.iter("tu")
    )
    return _table_of_records(file.name, enumerate(units, 1), "unit")


def _segment(side: ElementTree.Element) -> str:
    """Its text, less the formatting codes that inline elements other than <hi> hold."""
    return "".join(
        (segment.text or "")
        + "".join(
            ("".join(part.itertext()) if part.tag == "hi" else "") + (part.tail or "")
            for part in segment
        )
        for segment in side.iter("seg")
    )


def _read_json(text: str, name: str) -> Table:
    values = list(_json_values(text, name))
    if len(values) == 1:
        return _table_of_records(name, enumerate(_records_in(values[0][1]), 1), "record")
    return _table_of_records(name, values, "line")


def _json_values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """One document, or one value after another, each with the line on which it starts."""
    decoder, number, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise CorpusError(f"{name}, line {number}: not valid JSON ({error}).") from error
        yield number, value


def _records_in(document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if _is_table(document) else [document]
    values = list(document.values())
    if tables := list(filter(_is_table, values)):  # {"data": [...]}
        return max(tables, key=len)
    if all(isinstance(value, str) for value in values):  # one record, or {"Hi.": "Salut.", ...}
        return [document] if sum(map(bool, map(meaning_of, document))) > 1 else [*document.items()]
    columns = {name: dict(_leaves(value)) for name, value in document.items()}
    numbers = dict.fromkeys(key for column in columns.values() for key in column)
    if all(map(str.isdigit, numbers)):  # {"en": [...], "fr": [...]}, or numbered as pandas does
        return [{name: column.get(key) for name, column in columns.items()} for key in numbers]
    return values if all(isinstance(value, dict) for value in values) else [document]


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict | list) for item in value)


def _table_of_records(name: str, numbered: Iterable[tuple[int, Any]], unit: str) -> Table:
    records = [(number, dict(_leaves(record))) for number, record in numbered]
    # A record that lacks a key must not decide which column is first, and so is the source.
    fullest_first = sorted((record for _, record in records), key=len, reverse=True)
    keys = list(dict.fromkeys(chain.from_iterable(fullest_first)))
    rows = tidy_rows((number, [record.get(key, "") for key in keys]) for number, record in records)
    is_named = not all(key.isdigit() for key in keys)
    return Table(name, rows, unit, keys if is_named else ())


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """`{"translation": {"en": "Hi."}}` gives `("translation.en", "Hi.")`."""
    if isinstance(value, dict | list | tuple):
        for part, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{key}.{part}" if key else str(part))
    else:
        yield key, _as_text(value)


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value).encode(errors="replace").decode()
