"""The one way in for page and API: validation, the model, admission, then the work."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from seq2seq.budget import Budget
from seq2seq.errors import BudgetError, InputError, Seq2SeqError
from seq2seq.limits import MAX_REPLY_BYTES
from seq2seq.translator import Translator
from seq2seq.ui.admission import Lane
from seq2seq.ui.answers import Answers, is_public
from seq2seq.ui.guard import BROKEN_CHARACTER
from seq2seq.ui.requests import Request, validated
from seq2seq.ui.shelf import Loading, Shelf
from seq2seq.ui.tabs import REQUESTS
from seq2seq.ui.training import TrainingServices

HEAVY_COST = 1000  # see Request.cost
_POLL_SECONDS = 0.05
_MB = 1_000_000


class Gateway:
    """Heavy requests have their own lane, so that they never hold up people typing.

    Visitors' Hub models have their own two lanes, so that they never hold up the host's models.
    """

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        # Views that keep a state of their own. They get no model, lane or cache.
        self.services: dict[str, Callable[[dict[str, Any]], Awaitable[Any]]] = {}
        self.services |= TrainingServices(shelf).views
        self._answers = Answers()
        self.light = Lane(Budget(1, 500 * _MB), workers=2, places=256, batch_size=16)
        self.heavy = Lane(Budget(30, 500 * _MB), workers=1, places=6, tidy=True)
        self.guests_light = Lane(Budget(1, 40 * _MB), workers=1, places=16)
        self.guests_heavy = Lane(Budget(10, 160 * _MB), workers=1, places=3, tidy=True)

    async def ask(self, payload: Any) -> str:
        """The page's call. Gives JSON with `result`, `loading` or `error`."""
        try:
            reply = await self._ask(payload)
        except Seq2SeqError as error:
            reply = _reply(error=str(error), kind=error.kind)
        return reply.decode()

    async def answer(self, payload: Any) -> Any:
        """The API's call. It waits for the model, and raises what goes wrong."""
        request = _parse(*_view_and_fields(payload))
        while isinstance(found := self.shelf.get(request.model), Loading):
            await asyncio.sleep(_POLL_SECONDS)
        result = await self._run(request, found)
        _reply(result=result)  # held to the same size
        return result

    async def _ask(self, payload: Any) -> bytes:
        view, fields = _view_and_fields(payload)
        if view in self.services:
            return _reply(result=await self.services[view](fields))
        request = _parse(view, fields)
        found = self.shelf.get(request.model)
        if isinstance(found, Loading):
            return _reply(loading={"done": found.done_bytes, "total": found.total_bytes})

        async def work() -> bytes:
            return _reply(result=await self._run(request, found))

        if self.shelf.is_fixed(request.model) and is_public(request, found.config):
            return await self._answers.get(view + request.model_dump_json(), work)
        return await work()

    async def _run(self, request: Request, translator: Translator) -> Any:
        own = self.shelf.is_own(request.model)
        light, heavy = (self.light, self.heavy) if own else (self.guests_light, self.guests_heavy)
        if request.cost(translator) <= HEAVY_COST:
            with suppress(BudgetError):  # it only looked light
                return await light.run(request, translator)
        return await heavy.run(request, translator)


def _view_and_fields(payload: Any) -> tuple[str, dict[str, Any]]:
    fields = dict(payload) if isinstance(payload, dict) else {}
    try:
        to_json(fields)
    except PydanticSerializationError:
        raise InputError(BROKEN_CHARACTER, "broken_character") from None
    return str(fields.pop("view", "")), fields


def _parse(view: str, fields: dict[str, Any]) -> Request:
    if view not in REQUESTS:
        raise InputError("The request names no known view.")
    return validated(REQUESTS[view], fields)


def _reply(**parts: Any) -> bytes:
    reply = to_json(parts, inf_nan_mode="null")
    if len(reply) > MAX_REPLY_BYTES:
        raise BudgetError(f"{MAX_REPLY_BYTES / _MB:g} MB for a reply")
    return reply
