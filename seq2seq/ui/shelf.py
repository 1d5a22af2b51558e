"""The models that the page can use. A visitor names one in each request, so none is "current"."""

import gc
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain, count
from threading import Lock
from weakref import WeakSet

import torch

from seq2seq.checkpoint.config import Config
from seq2seq.checkpoint.locate import DEFAULT_MODEL, bundled_names, local_folder
from seq2seq.errors import BusyError, HubError
from seq2seq.fast import accelerate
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
    """`models` are the host's: bundled names, folders or Hub ids. The page opens on the first.

    `in_memory` models come before them. They are used as they are, with no hook added.
    """

    def __init__(self, *models: str, in_memory: Mapping[str, Translator] | None = None) -> None:
        bundled = bundled_names()
        self._own = dict(in_memory or {})
        self._editable = set(self._own)
        for model in dict.fromkeys(models or ([] if in_memory else [DEFAULT_MODEL])):
            self._own[self._public_name(model)] = meter(_ready(model))
        self.names = list(dict.fromkeys([*self._own, *bundled]))
        self.default = self.names[0]
        # For names with a prefix, such as "run:". A source keeps its own models, and never waits.
        self.sources: dict[str, Callable[[str], Translator | Loading]] = {}
        self._guests: OrderedDict[str, Translator] = OrderedDict()
        self._guests_in_memory: WeakSet[Translator] = WeakSet()  # a request may still hold one
        self._loading: dict[str, Loading] = {}
        self._loader = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE + len(bundled))
        self._lock = Lock()
        self._opening = Lock()  # one guest at a time, so that the room made for it stays free

    def is_own(self, name: str) -> bool:
        """Whether the model was made here or chosen by the host, and not by a visitor."""
        return self._is_listed(name) or name.startswith(tuple(self.sources))

    def is_fixed(self, name: str) -> bool:
        """Whether this name means the same weights for as long as the server runs."""
        return self._is_listed(name) and (name.strip() or self.default) not in self._editable

    def get(self, name: str) -> Translator | Loading:
        """Never waits. Takes the names on offer and Hub ids or addresses, never a path."""
        for prefix, source in self.sources.items():
            if name.startswith(prefix):
                found = source(name)
                return meter(found) if isinstance(found, Translator) else found
        name = (name.strip() or self.default) if self._is_listed(name) else _full_id(name)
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

    def _is_listed(self, name: str) -> bool:
        return (name.strip() or self.default) in self.names

    def _public_name(self, model: str) -> str:
        """Visitors are not shown a path, so two folders with the same name get numbers."""
        folder = None if model in bundled_names() else local_folder(model)
        if folder is None:
            return model
        marks = chain(["local"], (f"local {number}" for number in count(2)))
        names = (f"{folder.resolve().name} ({mark})" for mark in marks)
        return next(name for name in names if name not in self._own)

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
            self._put(self._own, name, _ready(name))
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


def _ready(model: str) -> Translator:
    """Packs the weights before any visitor waits for that, and frees what the packing took."""
    translator = Translator.from_pretrained(model)
    with torch.inference_mode():
        accelerate(translator.model)
    return_freed_memory()
    return translator


def _full_id(name: str) -> str:
    """One spelling for each model, so that it is held once."""
    repo, revision = parse_id(name)
    return f"{repo}@{revision or 'main'}"
