"""The page as one document, so that a first visit does not wait for Gradio's forty files."""

from typing import Any

from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse
from starlette.routing import Match, Route
from starlette.types import Scope

from seq2seq.views.document import document
from seq2seq.views.identity import page_head


class FrontPage(Route):
    """Stands before Gradio's own page, which still shows the login form and the API's manual."""

    def __init__(self, setup: dict[str, Any]) -> None:
        html = document("page/served.js", setup, page_head())
        super().__init__("/", lambda request: HTMLResponse(html))

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if scope["app"].auth or "view" in QueryParams(scope.get("query_string", b"")):
            return Match.NONE, {}
        return super().matches(scope)
