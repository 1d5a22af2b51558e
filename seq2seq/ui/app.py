"""The Gradio app: one HTML component that draws the page, and the API's endpoints."""

import gc
import json
import os
from dataclasses import asdict
from typing import Any

import gradio as gr
from starlette.middleware import Middleware
from starlette.routing import Route

from seq2seq.errors import InputError, Seq2SeqError
from seq2seq.fast.memory import keep_freed_memory, share_one_heap
from seq2seq.ui.front import FrontPage
from seq2seq.ui.gateway import Gateway
from seq2seq.ui.guard import Guard
from seq2seq.ui.login import login_options
from seq2seq.ui.preview import Preview
from seq2seq.ui.queueing import MAX_CALLERS, lean_queue
from seq2seq.ui.setup import page_setup
from seq2seq.ui.shelf import Shelf
from seq2seq.ui.shortcut import Shortcut
from seq2seq.views import bundle
from seq2seq.views.identity import ICON, TITLE


class _Blocks(gr.Blocks):
    own_routes: list[Route]  # they come before Gradio's

    async def preprocess_data(self, block_fn: Any, inputs: list[Any], *args: Any, **kw: Any) -> Any:
        """Lets `{"data": ["Hello."]}` leave out the arguments that have a default."""
        padded = [*inputs, *[None] * (len(block_fn.inputs) - len(inputs))]
        return await super().preprocess_data(block_fn, padded, *args, **kw)

    def get_config_file(self) -> Any:
        """Told of its Space, Gradio's script adds a header that calls Google Fonts and the Hub."""
        return super().get_config_file() | {"space_id": None}


def build(*models: str | None) -> _Blocks:
    """The page opens with the first of `models`: bundled names, folders or Hub ids.

    Without one, the page opens on the bundled model that suits the visitor's browser.
    """
    chosen = [model for model in models if model]
    gateway = Gateway(Shelf(*chosen))

    async def ask(payload: Any) -> str:
        return await gateway.ask(payload)

    async def translate_in_detail(
        text: str, model: str = "", beam_size: int | None = None
    ) -> dict[str, Any]:
        """As /translate, with each sentence and the notes on it, such as a number that changed."""
        request = {"view": "text", "text": text, "model": model or "", "beam_size": beam_size}
        try:
            return asdict(await gateway.answer(request))
        except Seq2SeqError as error:
            raise gr.Error(str(error), print_exception=False) from None

    async def translate(text: str, model: str = "", beam_size: int | None = None) -> str:
        """Translates up to 5,000 characters. `model` is a bundled name or a public Hub id."""
        return (await translate_in_detail(text, model, beam_size))["text"]

    setup = page_setup(gateway.shelf, owner_chose=bool(chosen))
    demo = _Blocks(title=TITLE, analytics_enabled=False, fill_width=True)
    with demo:
        page = gr.HTML(
            html_template='<div class="lens"></div>',
            js_on_load=_script(setup),
            server_functions=[ask],
            apply_default_css=False,
        )
        # The gateway does the limiting, for page and API together.
        for endpoint in (translate, translate_in_detail):
            gr.api(endpoint, api_name=endpoint.__name__, concurrency_limit=None)
    demo.own_routes = [FrontPage(setup | {"component": page._id}), Shortcut(gateway)]
    lean_queue(demo)
    return demo


def launch(
    demo: _Blocks,
    host: str | None = None,
    port: int | None = None,
    share: bool = False,
    auth: str | None = None,
) -> None:
    """Serves until interrupted. Gradio's default host is localhost, or any address on a Space."""
    _bypass_proxy(host or os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1"))
    style = bundle.styles()
    keep_freed_memory()
    share_one_heap()
    gc.freeze()  # else each full collection walks all of torch and Gradio, and every visitor waits
    try:
        demo.launch(
            server_name=host,
            server_port=port,
            share=share,  # given None, Gradio would open a tunnel on Colab and Kaggle
            **login_options(auth),
            head=f"<style>{style}</style>",
            theme=gr.themes.Base(font=["system-ui"], font_mono=["monospace"]),
            favicon_path=ICON,
            footer_links=["api"],
            app_kwargs={
                "middleware": [Middleware(Preview), Middleware(Guard)],
                "routes": demo.own_routes,
            },
            max_threads=MAX_CALLERS,  # API calls at once: the gateway's lanes do the limiting
            state_session_capacity=MAX_CALLERS,
            ssr_mode=False,
            run_history=False,
            enable_monitoring=False,
            mcp_server=False,
        )
    except OSError as error:
        raise InputError(f"The server cannot listen there. {error}") from error


def _script(setup: dict[str, Any]) -> str:
    """What Gradio's own page runs once the component is there, with `element` and `server`."""
    setup = setup | {"strings": bundle.strings()}
    return (
        f"const setup = {{ ...{json.dumps(setup, ensure_ascii=False)}, send: server.ask }};\n"
        f"{bundle.module_promise('page/main.js')}"
        '.then((page) => page.start(element.querySelector(".lens"), setup))'
        # Gradio's own address for the API's manual, ?view=api, opens nothing: only its button does.
        '.then(() => location.search === "?view=manual"'
        ' && document.querySelector("footer .show-api").click());'
    )


def _bypass_proxy(host: str) -> None:
    """Gradio calls its own server while it starts, which fails through a proxy."""
    existing = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if existing != "*":
        hosts = ",".join(filter(None, [existing, "localhost", "127.0.0.1", host.strip("[]")]))
        os.environ.update(no_proxy=hosts, NO_PROXY=hosts)
