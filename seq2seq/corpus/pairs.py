"""Sentence pairs from a TSV, a CSV, or two line-aligned files."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from seq2seq.corpus.header import Languages, header_columns
from seq2seq.corpus.lines import read_lines
from seq2seq.errors import CorpusError

Pair = tuple[str, str]
Row = tuple[int, list[str]]  # a line number and its cells

_SAMPLE_ROWS = 200
_TITLE_ROWS = 5
_TAB_IN_QUOTES = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*\t(?:[^"\t]|"")*"(?:\t|$)')
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')


@dataclass(frozen=True)
class Corpus:
    pairs: list[Pair]
    skipped: list[str]  # what was not read as a pair, to be said aloud


def read_corpus(
    path: Path, aligned: Path | None = None, languages: Languages = (None, None)
) -> Corpus:
    """With `aligned`, line i of `path` is translated by line i of `aligned`.

    If a header names `languages`, their columns are the source and the target, wherever they are.
    """
    corpus = _read_aligned(path, aligned) if aligned else _read_table(path, languages)
    if not corpus.pairs:
        raise CorpusError(f"{path} has no sentence pairs.")
    return corpus


def _read_aligned(source_path: Path, target_path: Path) -> Corpus:
    sources, targets = (
        [line.strip() for line in read_lines(path)] for path in (source_path, target_path)
    )
    for lines in (sources, targets):
        while lines and not lines[-1]:
            lines.pop()
    if len(sources) != len(targets):
        raise CorpusError(
            f"{source_path} has {len(sources):,} lines but {target_path} has {len(targets):,}: "
            f"line {min(len(sources), len(targets)) + 1:,} has no partner."
        )
    pairs = []
    for number, (source, target) in enumerate(zip(sources, targets, strict=True), 1):
        if bool(source) != bool(target):
            empty = target_path if source else source_path
            raise CorpusError(f"{empty}, line {number}: empty, but the other file has a sentence.")
        if source:
            pairs.append((source, target))
    return Corpus(pairs, [])


def _read_table(path: Path, languages: Languages) -> Corpus:
    lines = list(read_lines(path))
    rows = list(_rows(lines, _separator(lines, path), path))
    skipped = []
    columns = (0, 1)
    for place, (number, cells) in enumerate(rows[: _TITLE_ROWS + 1]):
        named = header_columns(cells, languages)
        if named:
            columns, rows = named, rows[place + 1 :]
            title = f" and {place} title row(s) above it" if place else ""
            names = " and ".join(cells[column] for column in columns)
            skipped.append(f"{path}: skipped the header on line {number}{title}; reading {names}.")
            break
        if sum(map(bool, cells)) > 1 and not _looks_like_title(cells):
            break
    if not skipped:
        columns = _text_columns(rows)
    pairs = []
    for number, cells in rows:
        source, target = (cells[column] if column < len(cells) else "" for column in columns)
        if not source or not target:
            raise CorpusError(
                f"{path}, line {number}: one column, where a sentence and its translation "
                "are needed."
            )
        pairs.append((source, target))
    return Corpus(pairs, skipped)


def _separator(lines: list[str], path: Path) -> str:
    """A tab if most rows have one; else whichever gives the most rows of one width."""
    sample = list(islice((line for line in lines if line.strip()), _SAMPLE_ROWS))
    if sample and re.fullmatch(r"sep=.", sample[0]):  # Excel's own hint
        lines[lines.index(sample[0])] = ""
        return sample[0][-1]
    tabbed = sum("\t" in line for line in sample)
    if tabbed * 2 >= len(sample) or (tabbed and ".csv" not in path.name.lower()):
        return "\t"

    def agreement(separator: str) -> int:
        widths = [len(cells) for cells in csv.reader(sample, delimiter=separator)]
        return max((widths.count(width) for width in set(widths) if width > 1), default=0)

    # On a tie the comma loses: sentences hold commas of their own far more often.
    best = max(";|,", key=agreement)
    return best if ".csv" in path.name.lower() or agreement(best) * 10 >= len(sample) * 8 else "\t"


def _rows(lines: list[str], separator: str, path: Path) -> Iterator[Row]:
    """The rows that are not blank."""
    rows = _tab_rows(lines, path) if separator == "\t" else _csv_rows(lines, separator, path)
    for number, cells in rows:
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            yield number, stripped


def _tab_rows(lines: list[str], path: Path) -> Iterator[Row]:
    """Quotes are text, unless a spreadsheet has quoted every cell that holds one."""
    quoted = [cell for line in lines if '"' in line for cell in line.split("\t") if '"' in cell]
    all_cells = sum(line.count("\t") + 1 for line in lines if line.strip())
    unquote = all(map(_QUOTED_CELL.fullmatch, quoted)) and (
        len(quoted) == all_cells > 2 or any('""' in cell[1:-1] for cell in quoted)
    )
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if len(cells) > 2 and _TAB_IN_QUOTES.search(line):
            raise CorpusError(f"{path}, line {number}: a quoted cell holds a tab; remove it.")
        if unquote:
            cells = [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells]
        yield number, cells


def _csv_rows(lines: list[str], separator: str, path: Path) -> Iterator[Row]:
    with_endings = (line.rstrip() + "\n" for line in lines)
    reader = csv.reader(with_endings, delimiter=separator, skipinitialspace=True, strict=True)
    number, width = 1, 0
    try:
        for cells in reader:
            filled = [place for place, cell in enumerate(cells, 1) if cell.strip()]
            if width and filled and filled[-1] > width:
                raise CorpusError(
                    f"{path}, line {number}: {filled[-1]} columns where the rows above have "
                    f"{width}; put quotes around a sentence that holds {separator!r}."
                )
            if not width and len(filled) > 1 and not _looks_like_title(cells):
                width = len(cells)
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise CorpusError(f"{path}, line {number}: the quotes do not match ({error}).") from error


def _looks_like_title(cells: list[str]) -> bool:
    """Such as `Exported:, 2025-01-31`."""
    return cells[0].endswith(":") or cells[0].startswith("#")


def _text_columns(rows: list[Row]) -> tuple[int, int]:
    """The first two columns that are not empty or all row numbers."""
    sample = [cells for _, cells in rows[:_SAMPLE_ROWS]]
    with_text = [
        column
        for column in range(max(map(len, sample), default=0))
        if any(column < len(cells) and cells[column].strip("0123456789") for cells in sample)
    ]
    return (with_text[0], with_text[1]) if len(with_text) > 1 else (0, 1)
