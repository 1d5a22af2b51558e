"""`seq2seq export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from seq2seq.checkpoint.locate import DEFAULT_MODEL
from seq2seq.cli.output import say, show


def export(
    out: Annotated[Path, typer.Argument(help="The HTML file to write.")],
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    text: Annotated[
        list[str] | None,
        typer.Option(metavar="SENTENCE...", help="Each in quotes. Default: the model's examples."),
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(help="A bundled name, a folder, or a Hub id. Repeat it for more."),
    ] = None,
    exercise: Annotated[
        list[str] | None,
        typer.Option(help="Record only this one, such as loss_mask, or none. Repeat it for more."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file that is not an earlier export.")
    ] = False,
) -> None:
    """Record sentences in one HTML file, which opens with no server and no network."""
    if more and not text:  # an option takes one value, so the later sentences arrive as `more`
        raise typer.BadParameter("Put --text before the sentences.")
    from seq2seq.classroom import exporting

    texts = [*(text or []), *(more or [])]
    models = model or [os.environ.get("SEQ2SEQ_MODEL") or DEFAULT_MODEL]
    exercises = [name for name in exercise if name != "none"] if exercise else None
    exporting.export(out, texts, models, exercises=exercises, overwrite=overwrite, say=say)
    show(str(out))
