"""What a chat program or a social site shows for a link to the page."""

import re

from gradio.route_utils import get_root_url
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seq2seq.ui.guard import route_of
from seq2seq.views.identity import PICTURE, preview_tags

_GRADIOS_TAGS = re.compile(rb'<meta\s+(?:property="og|name="twitter):[^>]*>')


class Preview:
    """It edits the page on its way out, as Gradio's login page has Gradio's own tags built in."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = route_of(scope) if scope.get("method") in ("GET", "HEAD") else None
        if route == f"/{PICTURE.name}":
            return await FileResponse(PICTURE)(scope, receive, send)
        if route != "/":
            return await self.app(scope, receive, send)
        root = get_root_url(Request(scope), "/", scope.get("root_path"))
        tags = preview_tags(f"{root}/{PICTURE.name}").encode()
        start: Message = {}
        body = bytearray()

        async def send_edited(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.update(message)
            body.extend(message.get("body", b""))
            if not message.get("more_body"):
                page = _GRADIOS_TAGS.sub(b"", body).replace(b"</head>", tags + b"</head>", 1)
                MutableHeaders(scope=start)["content-length"] = str(len(page))
                await send(start)
                await send({"type": "http.response.body", "body": page})

        return await self.app(scope, receive, send_edited)
