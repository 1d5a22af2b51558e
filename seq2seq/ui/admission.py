"""How much work runs at once, and how much may wait."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

import torch

from seq2seq.errors import BusyError

Result = TypeVar("Result")


class Lane:
    """A few workers, and a bounded line of requests for them."""

    def __init__(self, workers: int, places: int) -> None:
        # One torch thread each: threads that wait for each other collapse when a core is taken.
        self._workers = ThreadPoolExecutor(
            workers, initializer=torch.set_num_threads, initargs=(1,)
        )
        self._places = BoundedSemaphore(places)

    async def run(self, work: Callable[[], Result]) -> Result:
        if not self._places.acquire(blocking=False):
            raise BusyError("The server is busy; try again in a moment.")
        future = self._workers.submit(work)
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)
