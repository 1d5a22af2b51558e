"""Sentence pairs from a table or from two line-aligned files. No row is left out in silence."""

from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from seq2seq.corpus.archives import File, the_only, unpack
from seq2seq.corpus.columns import Column, Languages, columns_of, find_columns, named_columns
from seq2seq.corpus.escapes import unescape
from seq2seq.corpus.formats import read_table
from seq2seq.corpus.header import take_header
from seq2seq.corpus.lines import Say, read_text, split_lines
from seq2seq.corpus.mixed import in_one_direction
from seq2seq.corpus.names import base_language, language_in
from seq2seq.corpus.table import Row, Table, tidy_rows
from seq2seq.errors import CorpusError

Pair = tuple[str, str]


@dataclass(frozen=True)
class Corpus:
    pairs: list[Pair]
    notes: list[str]  # how the file was understood and what was left out, to be said aloud
    languages: Languages  # those asked for, or else those that the file names


def read_corpus(
    path: Path | File,
    aligned: Path | None = None,
    languages: Languages = (None, None),
    *,
    reverse: bool = False,
    columns: str | None = None,
    encoding: str | None = None,
) -> Corpus:
    """With `aligned`, line i of `path` is translated by line i of `aligned`.

    The columns that are in `languages` are the source and the target, wherever they stand.
    Where the file does not show which they are, the source comes first, or second with `reverse`.
    """
    notes: list[str] = []
    say = notes.append
    wanted = (languages[1], languages[0]) if reverse else languages
    choice = [part.strip().lower() for part in columns.split(",")] if columns else []
    files = [path] if isinstance(path, File) else unpack(path)
    path = Path(path.name) if isinstance(path, File) else path
    if aligned:
        files = [the_only(files, path), the_only(unpack(aligned), aligned)]
    if aligned or _are_aligned(files):
        table = _read_aligned(files, wanted, encoding, say)
    else:
        table = read_table(the_only(files, path), encoding, say)
        table = take_header(table, [name for name in choice if not name.isdigit()], say)
    _check_has_pairs(table, [row for row in table.rows if len(row.filled) < 2])

    if choice:
        chosen = named_columns(table, choice)
    else:
        table = in_one_direction(_without_gaps(table), wanted, say)
        chosen = find_columns(table, columns_of(table), wanted)
    source, target = chosen[::-1] if reverse else chosen
    if (source.place, target.place) != (0, 1) or any(any(row.cells[2:]) for row in table.rows):
        say(f"{table.name}: the source is {source}, and the target is {target}.")
    found = (languages[0] or source.meaning.language, languages[1] or target.meaning.language)
    return Corpus(_pairs(table, source, target, say), notes, found)


def _are_aligned(files: list[File]) -> bool:
    """Such as `Tatoeba.en-fr.en` and `Tatoeba.en-fr.fr` in one archive."""
    stems = {PurePath(file.name).stem for file in files}
    return len(files) == 2 and len(stems) == 1 and all(language_in(file.suffix) for file in files)


def _read_aligned(files: list[File], wanted: Languages, encoding: str | None, say: Say) -> Table:
    first, second = files
    sources, targets = (split_lines(read_text(f, encoding, say), f.name) for f in files)
    if len(sources) != len(targets):
        for lines in (sources, targets):
            while lines and not lines[-1].strip():
                lines.pop()
    if len(sources) != len(targets):
        raise CorpusError(
            f"{first.name} has {len(sources):,} lines but {second.name} has {len(targets):,}: "
            f"line {min(len(sources), len(targets)) + 1:,} has no partner."
        )
    # A suffix may only happen to be a language's code, so it counts if that language is wanted.
    codes = [base_language(language_in(file.suffix)) for file in files]
    header = [
        code if code and code in map(base_language, wanted) else role
        for code, role in zip(codes, ("source", "target"), strict=True)
    ]
    rows = tidy_rows(enumerate(zip(sources, targets, strict=True), 1))
    return Table(f"{first.name} and {second.name}", rows, header=header)


def _without_gaps(table: Table) -> Table:
    """People who type a list press Tab until its second column lines up."""
    if table.separator != "\t" or table.header or any(row.filled[2:] for row in table.rows):
        return table
    return replace(table, rows=[Row(row.number, row.filled) for row in table.rows])


def _pairs(table: Table, source: Column, target: Column, say: Say) -> list[Pair]:
    pairs, lacking, escaped = [], [], []
    for row in table.rows:
        typed = (row.cell(source.place), row.cell(target.place))
        pair = (unescape(typed[0]), unescape(typed[1]))
        if pair != typed:
            escaped.append(row)
        if all(pair):
            pairs.append(pair)
        else:
            lacking.append(row)
    _check_has_pairs(table, lacking)
    if lacking:
        say(f"{table.name}: skipped {table.count(lacking)} with only one side or none.")
    if escaped:
        say(f"{table.name}: turned escapes such as &apos; into text in {table.count(escaped)}.")
    return pairs


def _check_has_pairs(table: Table, lacking: list[Row]) -> None:
    if not table.rows:
        raise CorpusError(f"{table.name} has no sentence pairs.")
    if len(lacking) * 2 > len(table.rows):
        advice = (
            "Fill in the other side."
            if table.header
            else "Put a tab between the two, or give the translations as a second file."
        )
        raise CorpusError(
            f"{table.place(lacking[0])}: one column, where a sentence and its translation are "
            f"needed, and {len(lacking):,} of the {len(table.rows):,} rows are like it. {advice}"
        )
