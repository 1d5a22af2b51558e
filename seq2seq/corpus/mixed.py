"""Tables in which each row names its own two languages, as Google Translate's saved phrases do."""

from collections import Counter
from dataclasses import replace

from seq2seq.corpus.columns import Languages, columns_of, find_columns
from seq2seq.corpus.header import language_columns
from seq2seq.corpus.lines import Say
from seq2seq.corpus.names import base_language, language_in
from seq2seq.corpus.table import Row, Table
from seq2seq.errors import CorpusError


def in_one_direction(table: Table, wanted: Languages, say: Say) -> Table:
    """The rows in the wanted languages, or else the commonest, all turned the same way."""
    labels = language_columns(table.rows)
    if not labels:
        return table
    others = [column for column in columns_of(table) if column.place not in labels]
    left, right = sorted(column.place for column in find_columns(table, others, (None, None)))
    named = [tuple(base_language(language_in(row.cell(i))) for i in labels) for row in table.rows]
    asked = tuple(map(base_language, wanted))
    common = (way for pair, _ in Counter(named).most_common() for way in (pair, pair[::-1]))
    direction = next((way for way in common if all(way) and _agree(way, asked)), None)
    if not direction:
        raise CorpusError(f"{table.name} has no rows in {' and '.join(filter(None, wanted))}.")

    kept, turned, foreign = [], [], []
    for row, languages in zip(table.rows, named, strict=True):
        source, target = row.cell(left), row.cell(right)
        if not _agree(languages, direction):
            if not _agree(languages[::-1], direction):
                foreign.append(row)
                continue
            turned.append(row)
            source, target = target, source
        kept.append(Row(row.number, [source, target]))
    header = list(filter(None, direction))
    say(f"{table.name}: each row names its languages; reading {' to '.join(header)}.")
    if turned:
        say(f"{table.name}: turned round {table.count(turned)}.")
    if foreign:
        say(f"{table.name}: skipped {table.count(foreign)} in other languages.")
    return replace(table, rows=kept, header=header)


def _agree(first: tuple[str | None, ...], second: tuple[str | None, ...]) -> bool:
    """None, as for `Detect language`, agrees with any language."""
    return all(a == b for a, b in zip(first, second, strict=True) if a and b)
