"""How much work runs at once, how much may wait, and what waits together."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore, Lock
from typing import Any

import torch

from seq2seq.errors import BusyError
from seq2seq.translator import Translator
from seq2seq.ui.requests import Request

Batch = list[tuple[Request, "Future[Any]"]]


class Lane:
    """A few workers, and a bounded line of requests for them.

    A request joins a batch of its kind that is still waiting. None waits for company.
    """

    def __init__(self, workers: int, places: int, batch_size: int) -> None:
        # One torch thread each: threads that wait for each other collapse when a core is taken.
        self._workers = ThreadPoolExecutor(
            workers, initializer=torch.set_num_threads, initargs=(1,)
        )
        self._places = BoundedSemaphore(places)
        self._batch_size = batch_size
        self._open: dict[Hashable, Batch] = {}
        self._lock = Lock()

    async def run(self, request: Request, translator: Translator) -> Any:
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy; try again in a moment.")
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()  # a caller who leaves must not free the place early
        future.add_done_callback(lambda _: self._places.release())
        key = (translator, request.batch_key())
        with self._lock:
            batch = self._open.setdefault(key, [])
            batch.append((request, future))
            if len(batch) == self._batch_size:
                del self._open[key]
            if len(batch) == 1:
                self._workers.submit(self._start, key, batch, translator)
        return await asyncio.wrap_future(future)

    def _start(self, key: Hashable, batch: Batch, translator: Translator) -> None:
        with self._lock:
            if self._open.get(key) is batch:
                del self._open[key]
        _answer(batch, translator)


def _answer(batch: Batch, translator: Translator) -> None:
    requests, futures = zip(*batch, strict=True)
    try:
        answers = requests[0].answer_all(requests, translator)
    except Exception as error:
        if len(batch) == 1:
            futures[0].set_exception(error)
        else:  # one visitor's error is not the others'
            for member in batch:
                _answer([member], translator)
    else:
        for future, answer in zip(futures, answers, strict=True):
            future.set_result(answer)
