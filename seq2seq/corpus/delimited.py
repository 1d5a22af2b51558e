"""TSV and CSV, as people, spreadsheets and Anki write them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from seq2seq.corpus.lines import Say, split_lines
from seq2seq.corpus.table import Table, tidy_rows
from seq2seq.errors import CorpusError

_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|\w+ column):(.*)")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_ANKI_BREAK = re.compile(r"(?:<br\s*/?>|</?(?:div|p|li)\b[^>]*>|\s)+", re.IGNORECASE)
_ANKI_MARKUP = re.compile(r"</?[A-Za-z][^>]*>|\[sound:[^\]]*\]")
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"]|"")*+)"(?![^\t\n])')
_RULE = re.compile(r"(?=.*---)[-=:|+\s]+")  # under the header of a Markdown table


def read_delimited(text: str, name: str, suffix: str, say: Say) -> Table:
    lines = split_lines(text, name)
    settings = _take_settings(lines)
    if "[sound:" in text:  # an older Anki, which wrote no settings
        settings.setdefault("html", "true")
    separator = settings.get("separator") or _separator(lines, suffix)
    separator = _ANKI_SEPARATORS.get(separator.lower(), separator[0])
    if separator != "\t" or _is_quoted(lines):
        rows = _csv_rows(lines, separator, name)
    else:
        rows = enumerate((line.split("\t") for line in lines), 1)
    if "html" in settings:
        say(f"{name}: read as Anki's export, without its decks, tags, sounds and formatting.")
        rows = _anki_rows(rows, settings)
    return Table(name, tidy_rows(rows), separator=separator)


def _take_settings(lines: list[str]) -> dict[str, str]:
    """Reads and blanks the lines at the top that describe the file."""
    settings = {}
    for place, line in enumerate(lines[:_SAMPLE_LINES]):
        if hint := _EXCEL_HINT.fullmatch(line):
            settings["separator"] = hint[1]
        elif setting := _ANKI_SETTING.fullmatch(line):
            settings[setting[1]] = setting[2].strip()
        elif not _RULE.fullmatch(line):
            continue
        lines[place] = ""
    return settings


def _separator(lines: list[str], suffix: str) -> str:
    """A tab if most rows have one; else whichever gives the most rows of one width."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    if sample[1:] and not re.search("[\t|;,]", sample[0]):
        del sample[0]  # a title
    tabbed = sum("\t" in line.strip() for line in sample)
    if tabbed * 2 >= len(sample):
        return "\t"

    def agreement(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator)) for line in sample)
        return max(Counter(len(cells) for cells in rows if cells[1:]).values(), default=0)

    # On a tie the comma loses: sentences hold commas of their own far more often.
    best = max("|;,", key=agreement)
    if suffix == ".csv":
        return best if agreement(best) > tabbed else "\t"
    return best if agreement(best) * 10 >= len(sample) * 8 else "\t"


def _is_quoted(lines: list[str]) -> bool:
    """Whether a TSV's quotes were put around cells by a program, and are not part of the text."""
    text = "\n".join(lines)
    if '"' not in text:
        return False
    quoted, bare = _QUOTED_CELL.findall(text), _QUOTED_CELL.sub("", text)
    # A quote that opens and never closes is a person's, and so is one that would swallow rows.
    if not quoted or re.search(r'(?<![^\t\n])"', bare) or any(map(_spans_rows, quoted)):
        return False
    if any('""' in cell or "\n" in cell for cell in quoted):
        return True
    if '"' in bare:
        return False
    rows = [line for line in bare.split("\n") if "\t" in line]
    if any("\t" in cell for cell in quoted):  # unless that tab is the row's only one
        return len(rows) == sum("\t" in line for line in lines)
    # Some programs quote all text; Excel quotes just the cells that hold the list separator.
    every_cell = len(quoted) > 2 and not any(map(str.isalpha, "".join(rows)))
    return every_cell or any(
        mark not in bare and all(mark in cell for cell in quoted) for mark in ",;"
    )


def _spans_rows(cell: str) -> bool:
    return "\n" in cell and "\t" in cell


def _csv_rows(lines: list[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    padding = re.compile(rf'" +(?={re.escape(separator)} *(?:"|$)|$)')
    ended = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise CorpusError(
            f"{name}, line {number}: the quotes do not match. A cell that starts with a quote "
            "must end with one, and a quote inside it must be doubled."
        ) from error


def _anki_rows(
    rows: Iterator[tuple[int, list[str]]], settings: dict[str, str]
) -> Iterator[tuple[int, list[str]]]:
    not_fields = {value for key, value in settings.items() if key.endswith(" column")}
    for number, cells in rows:
        fields = ["" if str(place) in not_fields else cell for place, cell in enumerate(cells, 1)]
        if settings["html"] == "true":
            fields = [_ANKI_MARKUP.sub("", _ANKI_BREAK.sub(" ", field)) for field in fields]
        yield number, fields
