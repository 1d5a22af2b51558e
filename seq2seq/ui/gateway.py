"""The one way in for page and API: validation, the model, admission, then the work."""

import asyncio
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from seq2seq.checkpoint.config import first_problem
from seq2seq.errors import InputError, Seq2SeqError
from seq2seq.translator import Translator
from seq2seq.ui.admission import Lane
from seq2seq.ui.requests import Request
from seq2seq.ui.shelf import Loading, Shelf
from seq2seq.ui.tabs import compare, inside, masks, translate

_REQUESTS: tuple[type[Request], ...] = (
    *(translate.Translate, translate.TranslateText),
    *(masks.Grid, masks.Loss, masks.Padding),
    *(inside.Shapes, inside.States, inside.Occlude),
    *(compare.WholeTrace, compare.Judge, compare.Card, compare.Model),
)
_VIEWS = {request.view: request for request in _REQUESTS}
HEAVY_COST = 1000  # see Request.cost
_POLL_SECONDS = 0.05


class Gateway:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        # Heavy requests have a lane of their own, so that they never hold up people typing.
        self.light = Lane(workers=2, places=64, batch_size=16)
        self.heavy = Lane(workers=1, places=6, batch_size=1)

    async def ask(self, payload: Any) -> str:
        """The page's call. Gives JSON with `result`, `loading` or `error`."""
        reply: dict[str, Any]
        try:
            request = _parse(payload)
            found = self.shelf.get(request.model)
            if isinstance(found, Loading):
                reply = {"loading": {"done": found.done_bytes, "total": found.total_bytes}}
            else:
                reply = {"result": await self._run(request, found)}
        except Seq2SeqError as error:
            reply = {"error": str(error).encode(errors="replace").decode(), "kind": error.kind}
        return to_json(reply, inf_nan_mode="null").decode()

    async def translate(self, text: str, model: str, beam_size: int | None) -> str:
        request = _parse({"view": "text", "text": text, "model": model, "beam_size": beam_size})
        while isinstance(found := self.shelf.get(request.model), Loading):
            await asyncio.sleep(_POLL_SECONDS)
        return str(await self._run(request, found))

    async def _run(self, request: Request, translator: Translator) -> Any:
        # A stranger's model may be of any depth, so its cost is not known.
        own = (request.model or self.shelf.default) in self.shelf.names
        lane = self.light if own and request.cost(translator) <= HEAVY_COST else self.heavy
        return await lane.run(request, translator)


def _parse(payload: Any) -> Request:
    if not isinstance(payload, dict) or str(payload.get("view")) not in _VIEWS:
        raise InputError("The request names no known view.")
    fields = {name: value for name, value in payload.items() if name != "view"}
    try:
        return _VIEWS[payload["view"]].model_validate(fields)
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        if isinstance(cause, Seq2SeqError):
            raise cause from None
        raise InputError(f"The request is not valid ({first_problem(error)}).") from None
