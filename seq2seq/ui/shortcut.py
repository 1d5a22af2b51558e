"""The page's call, without the sessions and thread hops that Gradio spends on each keystroke."""

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Match, Route
from starlette.types import Scope

from seq2seq.ui.gateway import Gateway


class Shortcut(Route):
    """Stands before Gradio's route to `ask`, which is still used where it checks a password."""

    def __init__(self, gateway: Gateway) -> None:
        async def answer(request: Request) -> JSONResponse:
            call = await request.json()  # the guard has checked it
            payload = call.get("data") if isinstance(call, dict) else None
            return JSONResponse(await gateway.ask(payload))

        super().__init__("/gradio_api/component_server/", answer, methods=["POST"])

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return (Match.NONE, {}) if scope["app"].auth else super().matches(scope)
