"""python -m recipes MODEL: from public corpora to a checkpoint with its scores and its card."""

from pathlib import Path
from typing import Annotated

import typer

from recipes.release import release
from recipes.rounds import MODELS, SETTINGS, Workshop
from seq2seq.fast.memory import keep_freed_memory
from seq2seq.translator import Translator


def main(
    model: Annotated[str, typer.Argument(help=", ".join(MODELS))],
    data: Annotated[Path, typer.Option(help="Corpora; a missing one is built.")] = Path(
        "work/data"
    ),
    work: Annotated[Path, typer.Option(help="Runs and results.")] = Path("work/recipes"),
    start: Annotated[
        str | None, typer.Option("--from", help="A model for the first round to start from.")
    ] = None,
    settings: Annotated[Path, typer.Option(help="A file like those in settings/.")] = SETTINGS,
    rounds: Annotated[bool, typer.Option(help="Without, the --from model is only scored.")] = True,
) -> None:
    """Rebuild a bundled model. The same command again resumes it."""
    if model not in MODELS:
        raise typer.BadParameter(f"choose from {', '.join(MODELS)}")
    keep_freed_memory()
    older = Translator.from_pretrained(start).checkpoint if start else None
    workshop = Workshop(data, work, older, settings)
    saved = workshop.finished(model) if rounds else older
    if not saved:
        raise typer.BadParameter("--no-rounds needs --from")
    print(release(workshop, model, saved))


typer.run(main)
