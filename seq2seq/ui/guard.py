"""Refusing, before Gradio sees them, requests that are too large or that the page never makes."""

import json
import re

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seq2seq.limits import MAX_REQUEST_BYTES

BROKEN_CHARACTER = "The text holds half of a character, such as an emoji that was cut in two."
_PAGES_CALL = "/gradio_api/component_server"
# Gradio also has routes that upload, proxy and serve files. Only these are let through.
_POST_ROUTES = re.compile(
    r"/login/?|/gradio_api/(component_server|queue/join|cancel|(call|call/v2|run|api)/\w+)/?"
)
_GET_ROUTES = re.compile(
    r"/(|config/?|theme\.css|favicon\.ico|manifest\.json|robots\.txt|(assets|static|svelte)/.*)"
    r"|/gradio_api/(info/?|openapi\.json|startup-events|app_id|queue/(data|status)|(call|heartbeat)/.*)"
)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        try:
            body = await _checked_body(Request(scope, receive))
        except HTTPException as refusal:
            response = JSONResponse({"error": refusal.detail}, refusal.status_code)
            return await response(scope, receive, send)
        except ClientDisconnect:
            return None
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send)


async def _checked_body(request: Request) -> bytes:
    route, reading = route_of(request.scope), request.method in ("GET", "HEAD")
    if not (_GET_ROUTES if reading else _POST_ROUTES).fullmatch(route):
        raise HTTPException(404, "There is no such page.")
    form = route.startswith("/login")  # a name and a password, where the host asks for them
    if not form and request.headers.get("content-type", "").startswith("multipart/"):
        raise HTTPException(415, "This server takes no files.")
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():  # a chunked body states no length
        body += chunk
        _check_size(len(body))
    if not reading and not form:
        _check_json(body, route)
    return bytes(body)


def route_of(scope: Scope) -> str:
    """The path less GRADIO_ROOT_PATH, which a proxy may or may not have taken off."""
    path, root = scope["path"], scope.get("root_path", "")
    return (path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path) or "/"


def _check_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        raise HTTPException(413, f"The limit for a request is {MAX_REQUEST_BYTES:,} bytes.")


def _check_json(body: bytearray, route: str) -> None:
    try:
        content = json.loads(body)
        if route.startswith(_PAGES_CALL) and isinstance(content, dict):
            content["data"] = None  # the gateway checks this, and replies as the page expects
        json.dumps(content, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise HTTPException(400, BROKEN_CHARACTER) from None
    except (ValueError, RecursionError):
        raise HTTPException(400, "The request is not JSON in UTF-8.") from None
