"""Starting the app and a browser. The tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
_START_SECONDS = 300


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serve(
    command: tuple[str, ...] = (sys.executable, "app.py"),
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GRADIO_", "SEQ2SEQ_"))}
    settings = {"GRADIO_SERVER_PORT": str(port), "PYTHONUNBUFFERED": "1", **(env or {})}
    with subprocess.Popen(
        command, cwd=cwd, env=inherited | settings, stdout=subprocess.PIPE
    ) as app:
        try:
            _wait_for(port, app)
            yield Server(f"http://127.0.0.1:{port}/", app.pid)
        finally:
            app.kill()


def _wait_for(port: int, app: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + _START_SECONDS
    while app.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
            return
        except OSError:
            time.sleep(0.02)
    raise RuntimeError("The app did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def ask_body(request: Mapping[str, object], session: str = "visitor") -> dict[str, object]:
    """What the page posts to gradio_api/component_server. The page is the app's one component."""
    return {"data": request, "component_id": 1, "fn_name": "ask", "session_hash": session}
