"""The `seq2seq` command. Each subcommand imports what it needs, so that --help is instant."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from seq2seq.checkpoint.locate import DEFAULT_MODEL, local_folder
from seq2seq.cli.exporting import export
from seq2seq.cli.options import MODEL_HELP, Models, models_of
from seq2seq.cli.output import say, show
from seq2seq.cli.publishing import deploy, push
from seq2seq.errors import InputError, Seq2SeqError

if TYPE_CHECKING:
    from seq2seq.corpus.columns import Languages
    from seq2seq.corpus.pairs import Corpus

app = typer.Typer(
    help="Translate with a GRU encoder-decoder, and see how it does it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

_PAIRS_SHOWN = 3
_CHARACTERS_SHOWN = 70
Model = Annotated[str, typer.Option(envvar="SEQ2SEQ_MODEL", help=MODEL_HELP)]
BeamSize = Annotated[int | None, typer.Option(help="1 (greedy) to 16. Default: the model's own.")]
Pairs = Annotated[
    Path, typer.Argument(help="A table of pairs (TSV, CSV, XLSX, JSON), or the source lines.")
]
Aligned = Annotated[Path | None, typer.Argument(help="The translations, if PAIRS has one column.")]
Reverse = Annotated[bool, typer.Option("--reverse", help="The source is the second column.")]
Columns = Annotated[str | None, typer.Option(help="Source and target by name or number: 2,4.")]
Encoding = Annotated[str | None, typer.Option(help="Such as gbk, if the guess is wrong.")]


def _option(help_text: str, *names: str) -> Any:
    return typer.Option(*names, help=help_text)


@app.command()
def serve(
    model: Models = None,
    host: Annotated[str | None, _option("Default: GRADIO_SERVER_NAME, or 127.0.0.1.")] = None,
    port: Annotated[int | None, _option("Default: GRADIO_SERVER_PORT, or 7860.")] = None,
    share: Annotated[bool, _option("Get a public link through Gradio.", "--share")] = False,
    auth: Annotated[
        str | None, _option("Ask for PASSWORD, or for USER:PASSWORD. Default: SEQ2SEQ_AUTH.")
    ] = None,
) -> None:
    """Serve the page and the HTTP API."""
    from seq2seq.ui.app import build, launch

    launch(build(*models_of(model)), host, port, share, auth)


@app.command()
def translate(
    file: Annotated[Path | None, typer.Argument(help="A text file. Default: stdin.")] = None,
    text: Annotated[str | None, _option("Translate this text instead of a file.")] = None,
    model: Model = DEFAULT_MODEL,
    beam_size: BeamSize = None,
    encoding: Encoding = None,
) -> None:
    """Print one translated line for each line of FILE, or the translation of --text."""
    if file and text is not None:
        raise InputError("Give either FILE or --text, not both.")
    from seq2seq.cli.streaming import lines_of, translate_stream
    from seq2seq.translator import Translator

    texts = lines_of(file, encoding) if text is None else [text]
    translate_stream(Translator.from_pretrained(model), texts, beam_size)


@app.command()
def evaluate(
    pairs: Pairs,
    aligned: Aligned = None,
    model: Model = DEFAULT_MODEL,
    beam_size: BeamSize = None,
    reverse: Reverse = False,
    columns: Columns = None,
    encoding: Encoding = None,
    results: Annotated[Path | None, _option("Write each sentence's result (.tsv, .csv).")] = None,
    overwrite: Annotated[
        bool, _option("Let --results replace a file of another kind.", "--overwrite")
    ] = False,
) -> None:
    """Print sacreBLEU's BLEU and chrF on sentence pairs."""
    from seq2seq.training import evaluation
    from seq2seq.translator import Translator

    if results:
        evaluation.check_results_file(results, overwrite)
    translator = Translator.from_pretrained(model)
    languages = translator.config.languages
    corpus = _read_pairs(
        pairs, aligned, languages, reverse=reverse, columns=columns, encoding=encoding
    )
    evaluated = evaluation.evaluate(translator, corpus.pairs, beam_size)
    score = evaluated.score
    show(f"BLEU {score.bleu:.2f}  {score.bleu_signature}")
    show(f"chrF {score.chrf:.2f}  {score.chrf_signature}")
    if results:
        evaluated.save(results, overwrite=overwrite)


@app.command()
def train(
    pairs: Pairs,
    out: Annotated[Path, _option("The checkpoint folder to write.", "--out", "-o")],
    aligned: Aligned = None,
    valid: Annotated[Path | None, _option("Validation pairs. Default: some of PAIRS.")] = None,
    preset: Annotated[
        str | None, _option("quick, small (default), classic, or fine-tune (default with --from).")
    ] = None,
    settings: Annotated[Path | None, _option("A YAML file that overrides the preset.")] = None,
    changes: Annotated[
        list[str] | None, _option("One setting, such as layers.cell=lstm. Repeat it.", "--set")
    ] = None,
    parent: Annotated[str | None, _option("A model to fine-tune.", "--from")] = None,
    steps: Annotated[int | None, _option("How many updates.")] = None,
    seed: Annotated[int | None, _option("Default: 0.")] = None,
    source_language: Annotated[str | None, _option("A code such as en.")] = None,
    target_language: Annotated[str | None, _option("A code such as fr or zh.")] = None,
    reverse: Reverse = False,
    columns: Columns = None,
    encoding: Encoding = None,
    device: Annotated[
        str | None, _option("cpu, cuda, cuda:1... Default: a GPU if one works.")
    ] = None,
    overwrite: Annotated[bool, _option("Replace what the folder holds.", "--overwrite")] = False,
) -> None:
    """Train a model on sentence pairs. The same command again resumes it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from seq2seq.fast.memory import keep_freed_memory
    from seq2seq.training import loop
    from seq2seq.training.settings import parse_changes, resolve_settings
    from seq2seq.translator import Translator

    chosen = resolve_settings(
        resolve_settings(
            preset or ("fine-tune" if parent else "small"), settings, **parse_changes(changes or ())
        ),
        steps=steps,
        seed=seed,
        source_language=source_language,
        target_language=target_language,
    )
    start = Translator.from_pretrained(parent).checkpoint if parent else None
    languages = chosen.languages(start.config if start else None)
    read = partial(_read_pairs, reverse=reverse, columns=columns, encoding=encoding)
    corpus = read(pairs, aligned, languages)
    held_out = read(valid, None, corpus.languages).pairs if valid else None
    keep_freed_memory(1024)
    parts = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*parts, console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Preparing", total=chosen.steps)
        loop.train(
            corpus.pairs,
            out,
            chosen,
            valid=held_out,
            parent=start,
            parent_name=_public_name(parent) if parent else None,
            device=device,
            overwrite=overwrite,
            say=say,
            on_progress=lambda step, loss: progress.update(
                bar, completed=step, description=f"Loss {loss:.3f}"
            ),
        )
    say(f"The best model is in {out}. See it with: seq2seq serve --model {out.absolute()}")


for _command in (export, push, deploy):
    app.command()(_command)


def _public_name(model: str) -> str:
    """What a card may show: a Hub id or a folder's name, and no path."""
    from seq2seq.hub.names import parse_id

    folder = local_folder(model)
    return folder.resolve().name if folder else parse_id(model)[0]


def _read_pairs(path: Path, aligned: Path | None, languages: "Languages", **how: Any) -> "Corpus":
    """Says how the file was understood, so that a wrong column is seen before time is spent."""
    from seq2seq.corpus.pairs import read_corpus

    corpus = read_corpus(path, aligned, languages, **how)
    for note in corpus.notes:
        say(note)
    say(f"Read {len(corpus.pairs):,} pairs from {path}, starting with:")
    for source, target in corpus.pairs[:_PAIRS_SHOWN]:
        say(f"  {_shortened(source)}  ->  {_shortened(target)}")
    return corpus


def _shortened(text: str) -> str:
    return text if len(text) <= _CHARACTERS_SHOWN else f"{text[:_CHARACTERS_SHOWN]}..."


def main() -> None:
    try:
        app(prog_name="seq2seq")
    except Seq2SeqError as error:
        say(f"Error: {error}")
        sys.exit(1)
