"""What the Train tab asks the server. Its runs are models too, under names that start "run:"."""

import asyncio
import base64
import io
import zipfile
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from seq2seq import limits
from seq2seq.checkpoint.config import Record
from seq2seq.corpus.archives import File
from seq2seq.corpus.pairs import read_corpus
from seq2seq.errors import BusyError, TrainingError
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.experiment import recipes, record
from seq2seq.playground.recipe import KNOBS, PREFIX, Recipe, Value
from seq2seq.playground.run import Run
from seq2seq.playground.runs import Playground
from seq2seq.playground.tasks import OWN, TASKS
from seq2seq.translator import Translator
from seq2seq.ui.requests import validated
from seq2seq.ui.shelf import Loading, Shelf

CATALOGUE = {
    "tasks": TASKS,
    "knobs": KNOBS,
    "exercises": {name: asdict(exercise) for name, exercise in EXERCISES.items()},
}
_CHORES_AT_ONCE = 2
# Each reply takes time from the training, so in a crowd each viewer asks less often.
_POLLS_A_SECOND = 40
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.12, 1.0  # seconds

Name = Annotated[str, Field(max_length=400)]


class Viewer(Record):
    viewer: Name  # any text that the page has made up


class Watch(Viewer):
    task: Name
    shared: dict[Name, Value]
    setting: Name
    value: Value
    skip: int = Field(default=0, ge=0)  # the frames that the page already has
    whole: bool = True


class Pairs(Record):
    pairs: Annotated[
        str, AfterValidator(lambda text: limits.check_text(text, limits.MAX_OWN_PAIRS_CHARACTERS))
    ]


class Download(Record):
    model: Name


class TrainingServices:
    def __init__(self, shelf: Shelf) -> None:
        self.playground = Playground()
        self._chores = 0
        shelf.sources[PREFIX] = self.model
        self.views = {
            "train": self.watch,
            "train_stop": self.stop,
            "train_pairs": self._on_a_thread(self.keep_pairs),
            "train_download": self._on_a_thread(self.download),
        }

    async def watch(self, fields: dict[str, Any]) -> dict[str, Any]:
        asked = validated(Watch, fields)
        pair = recipes(asked.task, asked.shared, asked.setting, asked.value)
        runs, place = self.playground.watch(asked.viewer, pair, asked.whole)
        for run in runs:
            _check(run)
        crowd = self.playground.audience if asked.skip or place else 0
        pause = min(max(_SHORTEST_PAUSE, crowd / _POLLS_A_SECOND), _LONGEST_PAUSE)
        return {"record": record(runs, asked.setting, asked.skip), "place": place, "pause": pause}

    async def stop(self, fields: dict[str, Any]) -> None:
        self.playground.leave(validated(Viewer, fields).viewer)

    def keep_pairs(self, fields: dict[str, Any]) -> dict[str, Any]:
        corpus = read_corpus(File("Your pairs", validated(Pairs, fields).pairs.encode()))
        return {"task": self.playground.keep_pairs(corpus.pairs).name, "notes": corpus.notes}

    def download(self, fields: dict[str, Any]) -> dict[str, str]:
        name = validated(Download, fields).model
        found = self.model(name)
        if isinstance(found, Loading):
            raise BusyError("The model is being trained again; it will come in a moment.")
        # The name of someone's own task is the key to their pairs, so it stays out of the file.
        task, *changes = Recipe.named(name).name.removeprefix(PREFIX).split(",")
        folder = "-".join(["my-pairs" if task.startswith(OWN) else task, *changes[:4]])
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for file, content in found.checkpoint.files().items():
                archive.writestr(f"{folder}/{file}", content)
        return {"file": f"{folder}.zip", "zip": base64.b64encode(packed.getvalue()).decode()}

    def model(self, name: str) -> Translator | Loading:
        """A run that the server no longer has is trained again, for as long as it is asked for."""
        recipe = Recipe.named(name)
        (run,), _ = self.playground.watch(recipe, [recipe])
        _check(run)
        return run.translator or Loading()

    def _on_a_thread(self, work: Callable[[Any], Any]) -> Callable[[Any], Awaitable[Any]]:
        async def service(fields: dict[str, Any]) -> Any:
            if self._chores == _CHORES_AT_ONCE:
                raise BusyError("The server is busy; try again in a moment.")
            self._chores += 1
            try:
                return await asyncio.to_thread(work, fields)
            finally:
                self._chores -= 1

        return service


def _check(run: Run) -> None:
    if run.error:  # a new one each time, or its traceback would grow
        raise TrainingError(str(run.error), run.error.kind)
