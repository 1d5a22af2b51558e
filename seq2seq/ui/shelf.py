"""The models that the page can use. A visitor names one in each request, so none is "current"."""

import gc
import time
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock
from weakref import WeakSet

from seq2seq.checkpoint.config import Config
from seq2seq.checkpoint.locate import bundled_names, local_folder
from seq2seq.errors import BusyError, HubError
from seq2seq.fast.memory import return_freed_memory
from seq2seq.hub.names import parse_id
from seq2seq.translator import Translator
from seq2seq.ui.pricing import meter

MAX_HUB_MODELS = 4
MAX_HUB_PARAMETERS = 50_000_000  # together: what one checkpoint at the size limit holds
MAX_LOADING_SECONDS = 120
_DOWNLOADS_AT_ONCE = 2
_FAILURE_SECONDS = 5  # how long a failure waits for whoever asked


@dataclass
class Loading:
    """A model on its way."""

    future: "Future[None]" = field(init=False)
    done_bytes: int = 0
    total_bytes: int = 0
    asked_at: float = 0
    started_at: float = field(default_factory=time.monotonic)

    def report(self, done: int, total: int) -> None:
        self.done_bytes, self.total_bytes = done, total


class Shelf:
    def __init__(self, host_model: str) -> None:
        bundled = bundled_names()
        self.default = host_model
        if host_model not in bundled and (folder := local_folder(host_model)):
            self.default = f"{folder.resolve().name} (local)"  # visitors are not shown the path
        self.names = list(dict.fromkeys([self.default, *bundled]))
        self._own = {self.default: meter(Translator.from_pretrained(host_model))}
        self._guests: OrderedDict[str, Translator] = OrderedDict()
        self._guests_in_memory: WeakSet[Translator] = WeakSet()  # a request may still hold one
        self._loading: dict[str, Loading] = {}
        self._loader = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE + len(bundled))
        self._lock = Lock()
        self._opening = Lock()  # one guest at a time, so that the room made for it stays free

    def is_own(self, name: str) -> bool:
        return (name.strip() or self.default) in self.names

    def get(self, name: str) -> Translator | Loading:
        """Never waits. Takes the names on offer and Hub ids or addresses, never a path."""
        name = (name.strip() or self.default) if self.is_own(name) else _full_id(name)
        with self._lock:
            if name in self._own:
                return self._own[name]
            if name in self._guests:
                self._guests.move_to_end(name)
                return self._guests[name]
            loading = self._loading.get(name) or self._start(name)
            loading.asked_at = time.monotonic()
            if loading.future.done():  # it failed, or it would be on the shelf
                self._loading.pop(name).future.result()
        if loading.asked_at - loading.started_at > MAX_LOADING_SECONDS:
            raise HubError(f"The download took over {MAX_LOADING_SECONDS} s.", "hub_unreachable")
        return loading

    def _start(self, name: str) -> Loading:
        stale = time.monotonic() - _FAILURE_SECONDS
        self._loading = {
            other: loading
            for other, loading in self._loading.items()
            if not loading.future.done() or loading.asked_at > stale
        }
        running = {n for n, loading in self._loading.items() if not loading.future.done()}
        if name not in self.names and len(running - set(self.names)) >= _DOWNLOADS_AT_ONCE:
            raise BusyError("Other models are downloading; try again in a moment.")
        loading = self._loading[name] = Loading()
        loading.future = self._loader.submit(self._load, name, loading)
        return loading

    def _load(self, name: str, loading: Loading) -> None:
        if name in self.names:
            self._put(self._own, name, Translator.from_pretrained(name))
            return
        from seq2seq.ui import guests  # most servers never need the Hub's client

        folder = guests.download(name, loading.report)
        with self._opening:
            translator = guests.load(folder, self._make_room)
            self._guests_in_memory.add(translator)
            self._put(self._guests, name, translator)
        return_freed_memory()

    def _put(self, place: dict[str, Translator], name: str, translator: Translator) -> None:
        meter(translator)
        with self._lock:
            place[name] = translator
            del self._loading[name]

    def _make_room(self, config: Config) -> None:
        """Drops the guests that were used longest ago, before the new one takes any memory."""
        while self._is_too_full_for(config):
            with self._lock:
                if not self._guests:
                    raise BusyError("Other Hub models are in use; try again in a moment.")
                self._guests.popitem(last=False)
        return_freed_memory()

    def _is_too_full_for(self, config: Config) -> bool:
        gc.collect()
        configs = [config, *(translator.config for translator in self._guests_in_memory)]
        parameters = sum(one.architecture.count_parameters() for one in configs)
        return len(configs) > MAX_HUB_MODELS or parameters > MAX_HUB_PARAMETERS


def _full_id(name: str) -> str:
    """One spelling for each model, so that it is held once."""
    repo, revision = parse_id(name)
    return f"{repo}@{revision or 'main'}"
