"""The whole page in a notebook's output. It asks the kernel, so no port is opened."""

import asyncio
from concurrent.futures import Future
from functools import cache, partial
from threading import Thread
from typing import Any

from anywidget import AnyWidget
from traitlets import Int, Unicode

from seq2seq.ui.gateway import Gateway
from seq2seq.views import bundle


class PageWidget(AnyWidget):
    _esm = (bundle.FOLDER / "standalone" / "widget.js").read_text(encoding="utf-8")
    html = Unicode().tag(sync=True)
    height = Int().tag(sync=True)

    def __init__(self, gateway: Gateway, html: str, height: int) -> None:
        super().__init__(html=html, height=height)
        self._gateway = gateway
        self.on_msg(self._ask)

    def __repr__(self) -> str:
        return "Seq2Seq Lens: run this cell to open the page."

    def _ask(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        answer = asyncio.run_coroutine_threadsafe(self._gateway.ask(message["request"]), _loop())
        answer.add_done_callback(partial(self._reply, message["id"]))

    def _reply(self, call: str, answer: "Future[str]") -> None:
        self.send({"id": call, "reply": answer.result()})


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """Not the kernel's own loop, which stands still while a cell runs."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    return loop
