"""What every format is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# How spreadsheets and databases write a cell that has no value.
_NO_VALUE = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#ERROR!", "#DIV/0!", "NULL", "NaN", "\\N"}


class Row(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    name: str  # of its file
    rows: list[Row]
    unit: str = "line"  # what a row's number counts
    header: Sequence[str] = ()  # if the format itself names the columns
    separator: str | None = None

    def place(self, row: Row) -> str:
        return f"{self.name}, {self.unit} {row.number}"

    def count(self, rows: Sequence[Row]) -> str:
        """Such as `2 rows (lines 3, 8)`."""
        numbers = ", ".join(str(row.number) for row in rows[:5]) + ("..." if rows[5:] else "")
        plural = "s" if rows[1:] else ""
        return f"{len(rows):,} row{plural} ({self.unit}{plural} {numbers})"


def tidy_rows(numbered: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Those that are not blank, with each cell on one line."""
    rows = (Row(number, [_tidy(cell) for cell in cells]) for number, cells in numbered)
    return [row for row in rows if any(row.cells)]


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split()) if "\n" in cell or "\t" in cell or "\r" in cell else cell.strip()
    return "" if cell in _NO_VALUE else cell
