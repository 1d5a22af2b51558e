"""One HTML file that shows recorded answers, with no server and no network."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from seq2seq import limits
from seq2seq.checkpoint.files import write_whole, writing_to
from seq2seq.checkpoint.locate import DEFAULT_MODEL
from seq2seq.classroom.exercises import chosen_exercises, record_exercises
from seq2seq.classroom.models import Models, named
from seq2seq.classroom.recording import record_book, record_sentence
from seq2seq.errors import InputError
from seq2seq.text.segment import sentences_of
from seq2seq.translator import Translator
from seq2seq.views.document import document
from seq2seq.views.identity import page_head, preview_tags

_MARK = '<meta name="generator" content="seq2seq export">'
_EXAMPLES = 5

Say = Callable[[str], object]


def export(
    path: str | os.PathLike[str],
    text: str | Sequence[str] = (),
    models: Models = DEFAULT_MODEL,
    *,
    exercises: str | Sequence[str] | None = None,
    overwrite: bool = False,
    say: Say = lambda message: None,
) -> Path:
    """Writes `export_html` to `path`. Without `overwrite`, it replaces only an earlier export."""
    path = Path(path)
    with writing_to(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file, such as lesson.html.")
        if not overwrite and path.exists() and not _is_export(path):
            raise InputError(f"{path} is not an earlier export; pass --overwrite to replace it.")
    html = export_html(text, models, exercises=exercises, say=say)
    write_whole(path.parent, {path.name: html.encode()})
    return path


def export_html(
    text: str | Sequence[str] = (),
    models: Models = DEFAULT_MODEL,
    *,
    exercises: str | Sequence[str] | None = None,
    say: Say = lambda message: None,
) -> str:
    """Each sentence goes to every model that reads its language.

    By default, a model shows its own examples, and every exercise is recorded.
    """
    exercises, translators = chosen_exercises(exercises), named(models)
    lessons = _share_out([text] if isinstance(text, str) else text, translators)
    recorded = []
    for name, translator in translators.items():
        say(f"Recording {name}: {len(lessons[name])} of the sentences.")
        recorded.append(
            {
                "name": name,
                "languages": translator.config.languages,
                "sentences": [record_sentence(translator, typed) for typed in lessons[name]],
            }
        )
    data = {
        "models": recorded,
        "book": record_book(),
        "exercises": record_exercises(exercises, say),
        "limits": limits.for_the_page(),
    }
    return document("page/recorded/main.js", data, _MARK + page_head() + preview_tags())


def _share_out(texts: Sequence[str], translators: dict[str, Translator]) -> dict[str, list[str]]:
    """Each model's sentences. Nothing that was asked for is left out in silence."""
    if not translators:
        raise InputError("Name at least one model.")
    lessons: dict[str, list[str]] = {name: [] for name in translators}
    for text in texts:
        limits.check_text(text, limits.MAX_REQUEST_CHARACTERS)
        if re.search("[\ud800-\udfff]", text):  # what a command's stray bytes turn into
            raise InputError(f"{text!r} is not valid text; check your terminal's encoding.")
        read = {
            name: [translator.read(sentence) for sentence in sentences_of(translator.split(text))]
            for name, translator in translators.items()
        }
        unread = [{one.typed for one in sources if not one.ids} for sources in read.values()]
        if lost := set.intersection(*unread) if any(read.values()) else {text}:
            names = " or ".join(translators)
            raise InputError(f"{min(lost)!r} has no words in the language that {names} reads.")
        for name, sources in read.items():
            sentences = [source.typed for source in sources if source.ids]
            lessons[name] = list(dict.fromkeys(lessons[name] + sentences))
        if sum(map(len, lessons.values())) > limits.MAX_EXPORTED_SENTENCES:
            raise InputError(
                f"An export holds at most {limits.MAX_EXPORTED_SENTENCES} sentences, "
                "counted once for each model.",
                "limit",
            )
    for name, translator in translators.items():
        if not texts:
            lessons[name] = [example.source for example in translator.config.examples[:_EXAMPLES]]
        if not lessons[name]:
            raise InputError(f"There is no sentence for {name}; give one in its language.")
    return lessons


def _is_export(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or _MARK.encode() in start
