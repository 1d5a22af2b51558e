"""Refusing, before Gradio sees them, requests that are too large or that the page never makes."""

import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from seq2seq.limits import MAX_REQUEST_BYTES

# Gradio also has routes that upload, proxy and serve files. Only these are let through.
_POST_ROUTES = re.compile(
    r"/gradio_api/(component_server|queue/join|cancel|(call|call/v2|run|api)/\w+)/?"
)
_GET_ROUTES = re.compile(
    r"/(|config/?|theme\.css|favicon\.ico|manifest\.json|robots\.txt|(assets|static|svelte)/.*)"
    r"|/gradio_api/(info/?|openapi\.json|startup-events|app_id|queue/(data|status)|(call|heartbeat)/.*)"
)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = _refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)


def _refusal(scope: Scope) -> JSONResponse | None:
    routes = _GET_ROUTES if scope["method"] in ("GET", "HEAD") else _POST_ROUTES
    if not routes.fullmatch(scope["path"]):
        return JSONResponse({"error": "There is no such page."}, 404)
    headers = Headers(scope=scope)
    if "transfer-encoding" in headers:  # the server holds a body to its stated length
        return JSONResponse({"error": "A request must state its Content-Length."}, 411)
    if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        return JSONResponse(
            {"error": f"The limit for a request is {MAX_REQUEST_BYTES:,} bytes."}, 413
        )
    if headers.get("content-type", "").startswith("multipart/"):
        return JSONResponse({"error": "This server takes no files."}, 415)
    return None
