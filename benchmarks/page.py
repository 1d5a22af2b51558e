"""The page in a browser: from an event to the frame that shows its answer."""

import json
import statistics
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, serve
from benchmarks.sentences import sentences
from benchmarks.timing import Row

_EMPTY_APP = """
import torch, gradio as gr
with gr.Blocks(analytics_enabled=False) as demo:
    gr.HTML('<p id="translation">Ready</p>')
demo.launch(ssr_mode=False)
"""
_SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 10e6 / 8}
_SLOW_LINK["uploadThroughput"] = _SLOW_LINK["downloadThroughput"]
# Notes when each part first comes onto the page, in milliseconds from the start of the visit.
_WATCH_ARRIVALS = """window.arrivals = {};
new MutationObserver(() => {
  for (const id of ["translation", "diagram"])
    if (document.getElementById(id)) arrivals[id] ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
_FRAME_GAPS = """async (ms) => {
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) - times[0] < ms) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
}"""
_LATE_FRAME_MS = 25  # at 60 frames a second, a gap this long has missed one
# Sets a value or clicks, and gives the time until a frame shows the awaited part with nothing busy.
_ACT = """async ([selector, value, awaited]) => {
  const painted = async (part) => {
    do await new Promise(requestAnimationFrame);
    while (document.querySelector(`[aria-busy=true]:is(${part})`));
    await new Promise((done) => setTimeout(done));
  };
  const start = performance.now();
  const node = document.querySelector(selector);
  if (value === null) node.click();
  else {
    node.value = value;
    node.dispatchEvent(new Event(node.tagName === "SELECT" ? "change" : "input", {bubbles: true}));
  }
  await painted(awaited);
  const took = performance.now() - start;
  await painted("*");
  if (document.querySelector(".lens .error")) throw new Error("The page shows an error.");
  return took;
}"""
_FIRST_SCREEN = "#sentence-area *, .diagram-place"


class Action(NamedTuple):
    selector: str
    value: str | None = None  # None is a click
    timed: bool = True


def _values(selector: str, *values: object) -> list[Action]:
    return [Action(selector, str(value)) for value in values]


def _controls(text: str) -> dict[str, tuple[str, str, list[Action]]]:
    """Each control's tab, its panel, and what to do to it."""
    edits = [text[:-1] + ending for ending in ("!", " now.", " too.", ".", "?")]
    gates = [
        Action(f"#states .controls > :last-child button:nth-child({n})") for n in (2, 3, 1, 2, 3)
    ]
    modes = [Action(f"#diagram .choice button:nth-child({n})") for n in (2, 1, 2, 1, 2)]
    largest = [Action("#grid .controls > button:last-child", timed=False)]
    largest += [Action(f"[name={name}]", "64", timed=False) for name in ("rows", "columns")]
    visits = [
        action
        for edit in edits
        for action in (
            Action("[aria-controls=tab-translate]", timed=False),
            Action("#source", edit, timed=False),
            Action("[aria-controls=tab-inside]"),
        )
    ]
    return {
        "force a runner-up": (
            "translate",
            "steps",
            [Action(f".step:nth-child({n}) button") for n in range(1, 6)],
        ),
        "beam size, with the tree": ("translate", "tree", _values("[name=beam]", 4, 3, 5, 2, 4)),
        "num_steps": ("translate", "sentence-masks", _values("[name=numSteps]", *range(30, 35))),
        "model": ("translate", "steps", _values("[name=model]", *["en-fr-classic", "en-fr"] * 3)),
        "mask grid": ("masks", "grid", _values("[name=fill]", *range(1, 6))),
        "mask grid, 64 by 64 by 4": ("masks", "grid", largest + _values("[name=fill]", 1, 2, 3)),
        "language": ("translate", "steps", [Action("#language")] * 4),
        "batch loss": ("masks", "loss", _values("[name=lossSteps]", *range(20, 25))),
        "padding": ("masks", "padding", _values("[name=pads]", *range(9, 14))),
        "the diagram, predicting or training": ("translate", "steps", modes),
        "gates": ("inside", "states", gates),
        "open occlusion": ("translate", "occlusion", visits),
        "a keystroke, to occlusion": ("inside", "occlusion", _values("#source", *edits)),
        "two models": ("compare", "side-by-side", _values("[name=longText]", *edits)),
        "own translation": ("compare", "judge", _values("[name=yours]", *edits)),
    }


def keystrokes() -> Iterator[Row]:
    with chromium() as browser, serve() as server:
        for kind, count in (("short", 4), ("long", 1)):
            page = _open(browser, server.url)
            typed = [text[:n] for text in sentences(kind, count) for n in range(1, len(text) + 1)]
            took = _median(page, _values("#source", *typed), _FIRST_SCREEN)
            yield Row(f"A keystroke to translation and diagram, {kind} sentences", f"{took:.0f} ms")


def controls() -> Iterator[Row]:
    with chromium() as browser, serve() as server:
        texts = [sentences(kind, 1)[0] for kind in ("short", "long")]
        for name in _controls(texts[0]):
            times = []
            for text in texts:
                tab, panel, actions = _controls(text)[name]
                page = _open(browser, server.url, tab=tab, open=[panel], text=text)
                times.append(f"{_median(page, actions):.0f} ms")
            yield Row(f"Control: {name} (short; long)", "; ".join(times))


def playing() -> Iterator[Row]:
    with chromium() as browser, serve() as server:
        for kind in ("short", "long"):
            page = _open(browser, server.url, text=sentences(kind, 1)[0])
            page.get_by_role("button", name="Play", exact=True).click()
            gaps = page.evaluate(_FRAME_GAPS, 8000)
            late = sum(gap > _LATE_FRAME_MS for gap in gaps)
            result = f"{late} late frames of {len(gaps)}; the longest took {max(gaps):.0f} ms"
            yield Row(f"Playing the diagram of a {kind} sentence for 8 s", result)


def first_visit() -> Iterator[Row]:
    with chromium() as browser, serve() as server:
        ours, gradios = (
            [statistics.median(column) for column in zip(*visits, strict=True)]
            for visits in (
                [_time_visit(browser, server.url + query) for _ in range(5)]
                for query in ("", "?view=gradio")
            )
        )
    result = "{:.2f} s, the diagram at {:.2f} s, {:.0f} requests"
    yield Row(
        "First visit to first translation, at 150 ms latency and 10 Mbit/s",
        result.format(*ours),
        f"through Gradio's front end: {result.format(*gradios)}",
    )


def _time_visit(browser: Browser, url: str) -> tuple[float, float, int]:
    """With an empty cache: the seconds to the translation and to the diagram, and the requests."""
    with browser.new_page() as page:
        requests: list[str] = []
        page.on("request", lambda request: requests.append(request.url))
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _SLOW_LINK)
        page.add_init_script(_WATCH_ARRIVALS)
        page.goto(url)
        arrivals = page.wait_for_function("arrivals.diagram && arrivals").json_value()
    count = sum(address.startswith("http") for address in requests)
    return arrivals["translation"] / 1000, arrivals["diagram"] / 1000, count


def start_up() -> Iterator[Row]:
    commands = ((sys.executable, "app.py"), (sys.executable, "-c", _EMPTY_APP))
    with chromium() as browser:
        rounds = [[_time_start(browser, command) for command in commands] for _ in range(3)]
    ours, empty = map(statistics.median, zip(*rounds, strict=True))
    reference = f"an empty Gradio app that imports torch: {empty:.1f} s"
    yield Row("Start to first translation on the page", f"{ours:.1f} s", reference)


def _time_start(browser: Browser, command: tuple[str, ...]) -> float:
    with browser.new_page() as page:
        start = time.perf_counter()
        with serve(command) as server:
            page.goto(server.url)
            page.wait_for_function("document.querySelector('#translation')")
            return time.perf_counter() - start


def _open(browser: Browser, url: str, **state: object) -> Page:
    for context in browser.contexts:
        context.close()
    page = browser.new_page()
    page.goto(f"{url}#{urlencode({name: json.dumps(value) for name, value in state.items()})}")
    page.wait_for_function(
        "document.querySelector('#source') && !document.querySelector('[aria-busy=true]')"
    )
    return page


def _median(page: Page, actions: list[Action], awaited: str = "*") -> float:
    times = [(one, page.evaluate(_ACT, [one.selector, one.value, awaited])) for one in actions]
    return float(statistics.median(took for action, took in times if action.timed))
