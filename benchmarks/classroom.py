"""Exporting, and drawing in a notebook, at the usual size and at ten times that."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.harness import ROOT, chromium
from benchmarks.sentences import sentences
from benchmarks.timing import Row, best_seconds, seconds
from seq2seq import Translator, export

_ALL_DRAWN = "[...document.querySelectorAll('iframe')].every((frame) => frame.offsetHeight > 30)"


def exporting() -> Iterator[Row]:
    french = Translator.from_pretrained("en-fr")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path, page = Path(folder, "lesson.html"), browser.new_page()
        write = partial(export, path, models=french, exercises=())
        write("We sing.")  # loads what the first call would
        for kind, count in (("short", 5), ("long", 5), ("short", 50)):
            made = seconds(partial(write, sentences(kind, count)))
            opened = best_seconds(partial(_open, page, path))
            megabytes = path.stat().st_size / 1e6
            yield Row(
                f"Export {count} {kind} sentences, without the exercises",
                f"{made:.1f} s, {megabytes:.2f} MB; opens in {1000 * opened:.0f} ms",
                "Under 3 MB" if count == 5 else "",
            )


def exercises() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lesson.html")
        command = [sys.executable, "-m", "seq2seq", "export", str(path), "--text"]
        run = partial(
            subprocess.run,
            [*command, *sentences("short", 5)],
            env=os.environ | {"HF_ASSETS_CACHE": folder},
            cwd=ROOT,
            capture_output=True,
            check=True,
        )
        first, later = seconds(run), seconds(run)
        yield Row(
            "The whole `export` command, for 5 short sentences and every exercise",
            f"{first:.0f} s the first time, then {later:.1f} s; {path.stat().st_size / 1e6:.2f} MB",
            "Under 3 MB",
        )


def drawing() -> Iterator[Row]:
    french = Translator.from_pretrained("en-fr")
    with chromium() as browser:
        page = browser.new_page()
        for count in (1, 10):
            clauses = (sentence.rstrip(".") for sentence in sentences("short", count))
            trace = french.trace(", ".join(clauses) + ".")
            made, html = best_seconds(trace._repr_html_), trace._repr_html_()
            drawn = best_seconds(partial(_display, page, html))
            yield Row(
                f"Draw a trace of {len(trace.source_ids)} source tokens in a notebook",
                f"{1000 * made:.0f} ms in Python and {1000 * drawn:.0f} ms in the browser; "
                f"{len(html) / 1000:.0f} kB",
            )


def _open(page: Page, path: Path) -> None:
    page.goto("about:blank")
    page.goto(path.as_uri())
    page.wait_for_function("document.querySelector('.machine') !== null")


def _display(page: Page, html: str) -> None:
    page.set_content(html)
    page.wait_for_function(_ALL_DRAWN)
