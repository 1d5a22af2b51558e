"""Records in a notebook's output, drawn by a real browser."""

import math
from html import escape

import pytest
from playwright.sync_api import expect

from seq2seq import Trainer, evaluate
from seq2seq.probes.bleu import work_bleu
from seq2seq.probes.cell import CellPlace, open_cell
from seq2seq.probes.diagram import record_diagram
from seq2seq.probes.gates import gate_activity, state_path
from seq2seq.probes.grid import explain_sequence_mask
from seq2seq.probes.judging import judge
from seq2seq.probes.loss import book_loss_example, loss_of_pairs
from seq2seq.probes.occlusion import occlude
from seq2seq.probes.padding import padding_drift
from seq2seq.probes.shapes import tensor_shapes
from seq2seq.probes.unrolled import unroll
from seq2seq.probes.walkthrough import book_example
from seq2seq.probes.watching import watch
from seq2seq.views import bundle
from seq2seq.views.notebook import Drawn
from tests.toy import SETTINGS, pairs

SENTENCE = "The garden is small."
HOSTILE = "Hi </script><img src=x onerror=alert(1)> \"' &amp; ${6*7} $x$"


@pytest.fixture
def display(browser):
    """Shows records as a notebook does. A script error, a dialog or a request fails the test."""
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: (problems.append(dialog), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith("blob:") or problems.append(sent.url))

    def show(record, style=""):
        page.set_content(f'<body style="{style}">{record._repr_html_()}</body>')
        page.wait_for_function("document.querySelector('iframe').offsetHeight > 30")
        assert page.locator("pre").count() == 0
        return page.frame_locator("iframe")

    yield show
    page.close()
    assert problems == []


def records_and_their_text(t):
    trace = t.trace(SENTENCE)
    run, gates = watch(t, trace), gate_activity(t, trace, "encoder")
    loss = loss_of_pairs(t, [(SENTENCE, "Le jardin est petit.")], 12)
    padding, judgement = padding_drift(t, SENTENCE, 4), judge(t, SENTENCE, "Le parc est petit.")
    cell, update = open_cell(t, run, CellPlace("decoder", 0, 1)), gates.units(0, "update")
    path = state_path(gates.gates.hidden[0])
    return [
        (trace, f"{trace.steps[0].probability:.1%}"),
        (explain_sequence_mask([[1, 2.5]], [1], -math.inf), 'float("-inf")'),
        (loss, f"{loss.rows[0].loss_by_tokens:.4f}"),
        (book_loss_example().rows[1], "1.1513"),
        (padding, f"{padding.unmasked.similarity:.4f}"),
        (tensor_shapes(t, trace), f"(1, {len(trace.source_ids)})"),
        (gates, f"{gates.gates.hidden[-1, 0].abs().mean():.2f}"),
        (update, f"{update.means[1]:.2f}"),
        (path, f"{path.explained:.0%}"),
        (occlude(t, trace), "garden"),
        (judgement, f"{judgement.mean_loss:.4f}"),
        (unroll(t, run), "garden"),
        (record_diagram(t, SENTENCE), "Training"),
        (cell, f"{cell.units}"),
        (book_example(), "self.rnn"),
        (work_bleu("il est calme .", "il est riche .", 2), "0.658"),
    ]


def test_each_record_draws_its_own_numbers(french, display):
    for record, text in records_and_their_text(french):
        expect(display(record).locator(".lens")).to_contain_text(text)


def test_a_run_and_its_evaluation_draw_themselves(display):
    run = Trainer(pairs(200), SETTINGS, valid=pairs(12, seed=1), steps=6)
    expect(display(run).locator(".lens")).to_contain_text("no steps yet")
    list(run)
    point = run.validate()
    frame = display(run)
    assert frame.locator(".series-0 circle").last.text_content() == f"6: {run.history[-1].loss:.4f}"
    expect(frame.locator("[data-figure=chrf]")).to_have_text(f"{point.valid_chrf:.1f}")
    expect(display(run.metrics).locator(".series-1 circle")).to_contain_text(
        f"{point.valid_loss:.4f}"
    )
    scored = evaluate(run.translator(), run.valid)
    expect(display(scored).locator("td").first).to_have_text(scored.results[0].source)


def test_each_drawn_class_has_a_view():
    views = (bundle.FOLDER / "standalone/records.js").read_text()
    assert [kind for kind in Drawn.__subclasses__() if f"  {kind.__name__}: " not in views] == []


def test_typed_text_stays_text(french, display):
    frame = display(work_bleu(HOSTILE, "Hi", 1))
    expect(frame.locator(".lens")).to_contain_text(HOSTILE)
    assert frame.locator("img").count() == 0
    html = french.trace(HOSTILE)._repr_html_()
    assert "<img" not in html and escape("<img src=x") in html


def test_it_follows_the_notebook_s_theme_and_the_chosen_language(display, monkeypatch):
    monkeypatch.setenv("SEQ2SEQ_LANGUAGE", "zh")
    frame = display(book_loss_example(), "color: #eee")
    expect(frame.locator("body.dark .lens")).to_contain_text(bundle.strings()["zh"]["row.labels"])


def test_the_wheel_reaches_a_notebook_that_scrolls_by_script(display):
    drawing = display(book_loss_example()).locator(".lens")
    drawing.page.evaluate("addEventListener('wheel', (event) => (self.turned = event.deltaY))")
    drawing.hover()
    drawing.page.mouse.wheel(0, 120)
    assert drawing.page.wait_for_function("self.turned").json_value() == 120
