"""The chapter's notebook, and the page that `show` opens."""

import queue
import re

import nbformat
import pytest
import torch
from nbclient import NotebookClient
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from seq2seq import Seq2SeqError, Translator, show

NAMES = ["seq2seq.ipynb", "seq2seq.zh.ipynb"]

# What a notebook program does for a widget.
HOST = """async ([source, values]) => {
  const { default: widget } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const listeners = [];
  const model = {
    get: (name) => values[name],
    on: (event, listener) => listeners.push(listener),
    send: (message) => toKernel(message).then((reply) => listeners.forEach((one) => one(reply))),
  };
  widget.render({ model, el: document.body });
}"""


def code_of(name):
    cells = nbformat.read(ROOT / "notebooks" / name, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def test_the_notebook_runs_and_draws(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    book = nbformat.read(ROOT / "notebooks" / NAMES[0], as_version=4)
    NotebookClient(book, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    results = [output.data for output in outputs if "data" in output]
    drawn = re.findall(
        r'<iframe title="(\w+)"', "".join(one.get("text/html", "") for one in results)
    )
    assert {"Trainer", "Trace", "RecordedDiagram", "WorkedBleu", "Experiment"} <= set(drawn)
    assert float(re.search(r"bleu=([\d.]+)", str([one["text/plain"] for one in results]))[1]) > 50
    assert "application/vnd.jupyter.widget-view+json" in results[-1]


def test_the_chinese_notebook_runs_the_same_code():
    english, chinese = map(code_of, NAMES)
    assert english[1:] == chinese[1:]


@pytest.mark.parametrize("name", NAMES)
def test_the_first_cell_names_a_python_that_is_too_old(name, monkeypatch):
    needed = (ROOT / ".python-version").read_text().strip()
    monkeypatch.setenv("SEQ2SEQ_LANGUAGE", "")  # so that what the cell sets is undone
    exec(code_of(name)[0])
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=f"3.12.* {needed} "):
        patch.setattr("sys.version_info", (3, 12, 0))
        exec(code_of(name)[0])


def test_show_opens_the_page_on_a_model_in_memory(browser, toy):
    mine = Translator.from_pretrained(toy)
    first, second = (example.source for example in mine.config.examples[:2])
    widget, replies = show(mine, text=first), queue.Queue()
    widget.send = replies.put

    def to_kernel(message):
        widget._handle_custom_msg(message, [])
        return replies.get(timeout=60)

    with browser.new_page() as page:
        page.expose_function("toKernel", to_kernel)
        page.evaluate(HOST, [str(widget._esm), {"html": widget.html, "height": widget.height}])
        frame = page.frame_locator("iframe")
        expect(frame.locator("#translation")).to_have_text(mine.translate(first))
        expect(frame.locator(".machine")).to_be_visible()
        assert frame.get_by_text("Copy link").count() == 0  # a notebook's frame has no address

        before = mine.translate(second)
        with torch.no_grad():
            mine.model.encoder.embedding.weight.normal_()
        frame.locator("#source").fill(second)
        expect(frame.locator("#translation")).to_have_text(mine.trace(second).text)
        assert mine.trace(second).text != before


def test_show_says_how_to_make_a_translator_of_a_bare_net(french):
    with pytest.raises(Seq2SeqError, match="save_book_model"):
        show(french.model)
