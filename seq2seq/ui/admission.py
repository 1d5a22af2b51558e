"""How much work runs at once, what each piece may spend, and what waits together."""

import asyncio
import time
import traceback
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from threading import BoundedSemaphore, Lock
from typing import Any

import torch

from seq2seq.budget import Budget, within
from seq2seq.errors import BusyError
from seq2seq.fast.memory import return_freed_memory
from seq2seq.translator import Translator
from seq2seq.ui.pricing import shape_of
from seq2seq.ui.requests import Request

MAX_WAIT_SECONDS = 20
_BUSY = "The server is busy; try again in a moment."


@dataclass
class _Waiting:
    request: Request
    future: "Future[Any]" = field(default_factory=Future)
    since: float = field(default_factory=time.monotonic)


class Lane:
    """A few workers, a bounded line of requests for them, and a budget for each request.

    A request joins a batch of its kind that is still waiting. None waits for company.
    A `tidy` lane gives the memory of each request back to the system.
    """

    def __init__(
        self, budget: Budget, workers: int, places: int, batch_size: int = 1, tidy: bool = False
    ) -> None:
        self._budget = budget
        self._tidy = tidy
        self._workers = ThreadPoolExecutor(workers, initializer=_prepare_worker)
        self._places = BoundedSemaphore(places)
        self._batch_size = batch_size
        self._open: dict[Hashable, list[_Waiting]] = {}
        self._lock = Lock()

    async def run(self, request: Request, translator: Translator) -> Any:
        if not self._places.acquire(blocking=False):
            raise BusyError(_BUSY)
        waiting = _Waiting(request)
        # A caller who leaves must not free the place early.
        waiting.future.set_running_or_notify_cancel()
        waiting.future.add_done_callback(lambda _: self._places.release())
        key = (translator, request.batch_key())
        with self._lock:
            batch = self._open.setdefault(key, [])
            batch.append(waiting)
            if len(batch) == self._batch_size:
                del self._open[key]
            if len(batch) == 1:
                self._workers.submit(self._start, key, batch, translator)
        return await asyncio.wrap_future(waiting.future)

    def _start(self, key: Hashable, batch: list[_Waiting], translator: Translator) -> None:
        with self._lock:
            if self._open.get(key) is batch:
                del self._open[key]
        if len(batch) == 1 or not self._answer(batch, translator):
            for waiting in batch:  # one visitor's error is not the others'
                self._answer([waiting], translator)
        if self._tidy:
            return_freed_memory()

    def _answer(self, batch: list[_Waiting], translator: Translator) -> bool:
        """Whether it worked. A failure is passed on only to a request that ran alone."""
        requests = [waiting.request for waiting in batch]
        budget = replace(self._budget, seconds=self._budget.seconds * len(batch))
        try:
            if time.monotonic() - batch[0].since > MAX_WAIT_SECONDS:
                raise BusyError(_BUSY)
            with within(budget, shape_of(translator)):
                answers = requests[0].answer_all(requests, translator)
        except Exception as error:
            traceback.clear_frames(error.__traceback__)  # they hold the request's tensors
            if len(batch) == 1:
                batch[0].future.set_exception(error)
            return False
        for waiting, answer in zip(batch, answers, strict=True):
            waiting.future.set_result(answer)
        return True


def _prepare_worker() -> None:
    torch.set_num_threads(1)  # threads that wait for each other collapse when a core is taken
    torch.set_flush_denormal(True)  # else tiny weights would make a call far slower than its price
