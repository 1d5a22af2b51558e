"""Reading a file of pairs, in each usual format, at two sizes."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xlsxwriter

from benchmarks.sentences import sentences
from benchmarks.timing import Row, best_seconds
from seq2seq.corpus.pairs import Pair, read_corpus


def readers(counts: tuple[int, ...] = (10_000, 100_000)) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        for suffix, write in ((".tsv", _tsv), (".jsonl", _json_lines), (".xlsx", _workbook)):
            for count in counts:
                # Numbered, because a workbook stores a repeated sentence only once.
                texts = (f"{text} ({n})" for n, text in enumerate(sentences("short", count)))
                pairs = [(text, f"Été : {text[::-1]}") for text in texts]
                write(path := Path(scratch, f"pairs{suffix}"), pairs)
                read = partial(read_corpus, path, None, ("en", "fr"))
                if read().pairs != pairs:
                    raise RuntimeError(f"The {suffix} file was misread.")
                took = best_seconds(read)
                work = f"Reading {count:,} pairs from `{suffix}`"
                yield Row(work, f"{took:.2f} s", f"{1e6 * took / count:.0f} µs a pair")


def _tsv(path: Path, pairs: list[Pair]) -> None:
    path.write_text("".join(f"{en}\t{fr}\n" for en, fr in pairs), encoding="utf-8")


def _json_lines(path: Path, pairs: list[Pair]) -> None:
    records = ({"id": n, "translation": {"en": en, "fr": fr}} for n, (en, fr) in enumerate(pairs))
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")


def _workbook(path: Path, pairs: list[Pair]) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, pair in enumerate([("English", "French"), *pairs]):
            sheet.write_row(number, 0, (number or "id", *pair))
