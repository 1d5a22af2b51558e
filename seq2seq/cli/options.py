"""The options that several subcommands share."""

import os
from typing import Annotated, Any

import typer

from seq2seq.checkpoint.locate import DEFAULT_MODEL

MODEL_HELP = "A bundled name (en-fr, en-fr-classic, en-zh, zh-en), a folder, or a Hub id."

Models = Annotated[
    list[str] | None,
    typer.Option(metavar="MODEL", help=f"{MODEL_HELP} Repeat it for more. Default: SEQ2SEQ_MODEL."),
]
Texts = Annotated[
    list[str] | None,
    typer.Option(metavar="SENTENCE...", help="To record, each in quotes. Default: the examples."),
]
# An option takes one value, so the later sentences of --text arrive as arguments.
MoreTexts = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="SENTENCE")]
Exercises = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="Record only this one, such as loss_mask, or none. Repeat it for more."
    ),
]


def models_of(option: list[str] | None) -> list[str]:
    """Typer's own `envvar` would split a folder's name at its spaces."""
    return [model for model in option or [os.environ.get("SEQ2SEQ_MODEL", "")] if model]


def lesson(text: Texts, more: MoreTexts, model: Models, exercise: Exercises) -> dict[str, Any]:
    """The arguments that tell `export` and `export_html` what to record."""
    if more and not text:
        raise typer.BadParameter("Put --text before the sentences.")
    return {
        "text": [*(text or []), *(more or [])],
        "models": models_of(model) or [DEFAULT_MODEL],
        "exercises": [name for name in exercise if name != "none"] if exercise else None,
    }
