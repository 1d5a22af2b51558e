"""Answers that are worked out once, since a whole class clicks the same examples.

Nothing that a visitor typed is kept. A quick reply would show that someone had typed the same,
and their text could then be guessed one key at a time.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Iterator
from functools import cache
from typing import Any

from seq2seq.checkpoint.config import Config
from seq2seq.ui.requests import Request

MAX_BYTES = 32_000_000


class Answers:
    """The replies used most recently. Those who ask at the same time share one piece of work."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._bytes = 0
        self._coming: dict[str, asyncio.Task[bytes]] = {}

    async def get(self, key: str, work: Callable[[], Coroutine[Any, Any, bytes]]) -> bytes:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._coming:
            self._coming[key] = asyncio.create_task(self._keep(key, work))
        return await asyncio.shield(self._coming[key])  # one who leaves does not cancel the rest

    async def _keep(self, key: str, work: Callable[[], Coroutine[Any, Any, bytes]]) -> bytes:
        try:
            reply = self._kept[key] = await work()
        finally:
            del self._coming[key]
        self._bytes += len(key) + len(reply)
        while self._bytes > MAX_BYTES:
            self._bytes -= sum(map(len, self._kept.popitem(last=False)))
        return reply


def is_public(request: Request, config: Config) -> bool:
    """Whether each string in it is one of the model's examples, or one of the view's choices."""
    examples = {text for example in config.examples for text in (example.source, example.target)}
    strings = set(_strings(request.model_dump(exclude={"model"}, exclude_defaults=True)))
    return strings - examples <= _choices(type(request))


@cache
def _choices(view: type[Request]) -> frozenset[str]:
    return frozenset(["", *_strings(view.model_json_schema())])


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
