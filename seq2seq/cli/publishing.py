"""`seq2seq push` and `seq2seq deploy`."""

from pathlib import Path
from typing import Annotated

import typer

from seq2seq.cli.options import MODEL_HELP, Exercises, Models, MoreTexts, Texts, lesson, models_of
from seq2seq.cli.output import say, show
from seq2seq.errors import InputError

Private = Annotated[bool, typer.Option("--private", help="Make a new repository private.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace files there that this command did not write.")
]


def push(
    model: Annotated[str, typer.Argument(help=MODEL_HELP)],
    repo: Annotated[str, typer.Argument(help="user/repo")],
    private: Private = False,
    overwrite: Overwrite = False,
) -> None:
    """Upload a checkpoint, with its model card, to the Hugging Face Hub."""
    from seq2seq.hub.find import find_model
    from seq2seq.hub.publish import push_model

    show(push_model(find_model(model), repo, private, overwrite))


def deploy(
    space: Annotated[str, typer.Argument(help="user/space")],
    more: MoreTexts = None,
    model: Models = None,
    hardware: Annotated[
        str | None,
        typer.Option(help="zerogpu (free; a new Space's default) or cpu (needs a paid plan)."),
    ] = None,
    static: Annotated[
        bool, typer.Option("--static", help="Publish what export records. Free for everyone.")
    ] = False,
    text: Texts = None,
    exercise: Exercises = None,
    private: Private = False,
    overwrite: Overwrite = False,
    dry_run: Annotated[
        Path | None, typer.Option(help="Stage the Space here and upload nothing.")
    ] = None,
) -> None:
    """Create or update a Hugging Face Space: the live page, or recorded answers."""
    if static and hardware:
        raise InputError("A static Space has no hardware; give --static or --hardware, not both.")
    if not static and (more or text or exercise or len(model or ()) > 1):
        raise InputError("Sentences, --exercise and a second --model need --static.")
    chosen = lesson(text, more, model, exercise)
    from seq2seq.hub import space as spaces

    def record() -> str:
        from seq2seq.classroom.exporting import export_html

        return export_html(**chosen, say=say)

    first = next(iter(models_of(model)), None)  # without one, a live page suits each visitor
    if not dry_run:
        show(
            spaces.deploy_static(space, record, private, overwrite)
            if static
            else spaces.deploy_space(space, first, hardware, private, overwrite)
        )
        return
    if static:
        spaces.stage_static(dry_run, space, record)
    else:
        spaces.stage_space(dry_run, space, first, hardware)
    show(str(dry_run))
