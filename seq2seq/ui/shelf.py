"""The models that the page can use. A visitor names one in each request, so none is "current"."""

import time
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock

from seq2seq.checkpoint import folder as checkpoint
from seq2seq.checkpoint.locate import bundled_names, local_folder
from seq2seq.errors import BusyError
from seq2seq.hub.names import parse_id
from seq2seq.translator import Translator

MAX_HUB_MODELS = 4
MAX_HUB_PARAMETERS = 50_000_000  # together: what one checkpoint at the size limit holds
_DOWNLOADS_AT_ONCE = 2
_FAILURE_SECONDS = 5  # how long a failure waits for whoever asked


@dataclass
class Loading:
    """A model on its way."""

    future: "Future[Translator]" = field(init=False)
    done_bytes: int = 0
    total_bytes: int = 0
    asked_at: float = 0

    def report(self, done: int, total: int) -> None:
        self.done_bytes, self.total_bytes = done, total


class Shelf:
    def __init__(self, host_model: str) -> None:
        bundled = bundled_names()
        self.default = host_model
        if host_model not in bundled and (folder := local_folder(host_model)):
            self.default = f"{folder.resolve().name} (local)"  # visitors are not shown the path
        self.names = list(dict.fromkeys([self.default, *bundled]))
        self._own = {self.default: Translator.from_pretrained(host_model)}
        self._from_hub: OrderedDict[str, Translator] = OrderedDict()
        self._loading: dict[str, Loading] = {}
        self._loader = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE + len(bundled))
        self._lock = Lock()

    def get(self, name: str) -> Translator | Loading:
        """Never waits. Takes the names on offer and Hub ids, never a path."""
        name = name.strip() or self.default
        with self._lock:
            if name in self._own:
                return self._own[name]
            if name in self._from_hub:
                self._from_hub.move_to_end(name)
                return self._from_hub[name]
            loading = self._loading.get(name) or self._start(name)
            loading.asked_at = time.monotonic()
            if loading.future.done():
                return self._loading.pop(name).future.result()
            return loading

    def _start(self, name: str) -> Loading:
        stale = time.monotonic() - _FAILURE_SECONDS
        self._loading = {
            other: loading
            for other, loading in self._loading.items()
            if not loading.future.done() or loading.asked_at > stale
        }
        if name not in self.names:
            parse_id(name)
            running = [n for n, loading in self._loading.items() if not loading.future.done()]
            if len(set(running) - set(self.names)) >= _DOWNLOADS_AT_ONCE:
                raise BusyError("Other models are downloading; try again in a moment.")
        loading = self._loading[name] = Loading()
        loading.future = self._loader.submit(self._load, name, loading)
        return loading

    def _load(self, name: str, loading: Loading) -> Translator:
        if name in self.names:
            translator = Translator.from_pretrained(name)
        else:
            from seq2seq.hub.download import VISITOR, fetch

            translator = Translator(checkpoint.load(fetch(name, VISITOR, loading.report)))
        with self._lock:
            (self._own if name in self.names else self._from_hub)[name] = translator
            del self._loading[name]
            while len(self._from_hub) > 1 and self._is_overfull():
                self._from_hub.popitem(last=False)
        return translator

    def _is_overfull(self) -> bool:
        models = [translator.model for translator in self._from_hub.values()]
        parameters = sum(weight.numel() for model in models for weight in model.parameters())
        return len(models) > MAX_HUB_MODELS or parameters > MAX_HUB_PARAMETERS
