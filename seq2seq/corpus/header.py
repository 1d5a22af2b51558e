"""Telling a table's pairs from its titles, its header and its broken rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from seq2seq.corpus.lines import Say
from seq2seq.corpus.names import language_in, meaning_of
from seq2seq.corpus.table import Row, Table
from seq2seq.corpus.texts import are_sentences, is_text, mostly
from seq2seq.errors import CorpusError

_TOP_ROWS = 10
_SAMPLE_ROWS = 60


def take_header(table: Table, names: Sequence[str], say: Say) -> Table:
    """The table with its header set, and without the rows that are no data.

    `names` are those that the user gave to --columns, in lower case.
    """
    if table.header:
        return table
    rows = table.rows
    start = next((place for place, row in enumerate(rows) if not _is_title(row)), 0)
    place = _header_place(rows, start, names)
    header: list[str] = []
    if place is not None:
        start, header = place, rows[place].cells
    if start:
        say(f"{table.name}: skipped the title, {table.count(rows[:start])}.")
    if headers := [row for row in rows[start:] if row.cells == header]:  # joined files repeat it
        say(f"{table.name}: skipped the header, {table.count(headers)}.")
    body = [row for row in rows[start:] if row.cells != header]
    if header and all(len(row.cells) > len(header) and row.cell(0).isdigit() for row in body):
        header = ["", *header]  # R gives its column of row numbers no name
    return _without_wide_rows(replace(table, rows=body, header=header), say)


def language_columns(rows: list[Row]) -> list[int]:
    """The columns that give the languages of each row, as in Google Translate's saved phrases."""
    sample = [row for row in rows[:_SAMPLE_ROWS] if len(row.filled) >= 4]
    if len(sample) == 1 and sum(bool(meaning_of(cell)) for cell in sample[0].cells) > 2:
        return []  # a header
    columns = range(max((len(row.cells) for row in sample), default=0))
    found = [
        column for column in columns if mostly(language_in(row.cell(column)) for row in sample)
    ]
    return found if len(found) == 2 else []


def _is_title(row: Row) -> bool:
    """Such as `My sentences`, or `Exported:, 2025-01-31`."""
    first, *rest = row.filled
    return not rest or first.startswith("# ") or (first.endswith(":") and rest[0][-1] not in ":：")


def _header_place(rows: list[Row], start: int, names: Sequence[str]) -> int | None:
    """`start` is the first row that does not look like a title."""
    labels = language_columns(rows)
    for place, row in enumerate(rows[:_TOP_ROWS]):
        if any(language_in(row.cell(column)) for column in labels):
            return None
        is_named = bool(names) and set(names) <= {cell.lower() for cell in row.cells}
        if is_named or _names_both_sides(row) or (place == start and _is_mostly_names(row)):
            return place
    top = rows[start : start + _SAMPLE_ROWS]
    return start if top[1:] and (_heads_ids(top) or _heads_sentences(top)) else None


def _names_both_sides(row: Row) -> bool:
    """They must differ, since `English` beside `anglais` is a pair."""
    meanings = filter(None, map(meaning_of, row.filled))
    return len({m.language or m.role for m in meanings if m.role != "aside"} - {"text"}) > 1


def _is_mostly_names(row: Row) -> bool:
    if row.filled == [str(number) for number in range(len(row.filled))]:  # as pandas numbers them
        return True
    names = {language_in(cell) or cell.lower() for cell in row.filled if meaning_of(cell)}
    return len(names) > max(1, len(row.filled) / 2)


def _heads_ids(rows: list[Row]) -> bool:
    """Whether the first row has a word, a `#` or nothing above a column of numbers or ids."""
    return len(rows[0].cells) > 2 and any(
        (is_text(name) or (column == 0 and name in ("", "#")))
        and all(row.cell(column) and not is_text(row.cell(column)) for row in rows[1:])
        for column, name in enumerate(rows[0].cells)
    )


def _heads_sentences(rows: list[Row]) -> bool:
    """Whether the first row is a few words, one of them a name, above columns of sentences."""
    cells = rows[0].filled
    if len(cells) == 2:  # it may well be a pair, unless just one of the two is a language's name
        is_named = sum(bool(language_in(cell)) for cell in cells if len(cell) > 3) == 1
    else:
        is_named = any(map(meaning_of, cells))
    columns = range(len(rows[0].cells))
    return (
        is_named
        and all(len(cell.split()) <= 3 and not are_sentences([cell]) for cell in cells)
        and sum(are_sentences(row.cell(column) for row in rows[1:]) for column in columns) > 1
    )


def _without_wide_rows(table: Table, say: Say) -> Table:
    """One cell too many means that a sentence was cut at a separator, and no one knows which."""
    if not table.separator:
        return table
    widths = Counter(len(row.cells) for row in table.rows if row.cells[1:])
    usual = len(table.header) or min(widths, key=lambda width: (-widths[width], width), default=1)
    wide = [row for row in table.rows if any(row.cells[usual:])]
    if wide and table.separator != "\t":
        raise CorpusError(
            f"{table.place(wide[0])}: {len(wide[0].cells)} columns where the table has {usual}; "
            f"put quotes around a sentence that holds {table.separator!r}."
        )
    cut = [row for row in wide if any(map(is_text, row.filled[usual:]))]
    if not cut or len(cut) > max(1, len(table.rows) / 4):  # so many are a column of notes
        return table
    say(f"{table.name}: skipped {table.count(cut)} with more tabs than the others.")
    numbers = {row.number for row in cut}
    return replace(table, rows=[row for row in table.rows if row.number not in numbers])
