"""python -m recipes MODEL: from public corpora to a checkpoint with its scores and its card."""

from pathlib import Path
from typing import Annotated

import typer

from recipes.release import release
from recipes.stages import MODELS, Workshop


def main(
    model: Annotated[str, typer.Argument(help=", ".join(MODELS))],
    data: Annotated[Path, typer.Option(help="The corpora; a missing one is built.")] = Path(
        "work/data"
    ),
    work: Annotated[Path, typer.Option(help="Mixes, runs and results.")] = Path("work/recipes"),
    base: Annotated[
        Path | None, typer.Option(help="A checkpoint to use as the first stage.")
    ] = None,
    steps: Annotated[int | None, typer.Option(help="Steps a stage, for a rehearsal.")] = None,
) -> None:
    """Rebuild a bundled model. The same command again resumes it."""
    if model not in MODELS:
        raise typer.BadParameter(f"choose from {', '.join(MODELS)}")
    workshop = Workshop(data, work, steps)
    print(release(workshop, model, workshop.build_all(model, base)))


typer.run(main)
