"""`seq2seq export`."""

from pathlib import Path
from typing import Annotated

import typer

from seq2seq.cli.options import Exercises, Models, MoreTexts, Texts, lesson
from seq2seq.cli.output import say, show


def export(
    out: Annotated[Path, typer.Argument(help="The HTML file to write.")],
    more: MoreTexts = None,
    text: Texts = None,
    model: Models = None,
    exercise: Exercises = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file that is not an earlier export.")
    ] = False,
) -> None:
    """Record sentences in one HTML file, which opens with no server and no network."""
    chosen = lesson(text, more, model, exercise)
    from seq2seq.classroom import exporting

    show(str(exporting.export(out, **chosen, overwrite=overwrite, say=say)))
