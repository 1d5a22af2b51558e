"""The exported file, opened from disk in a browser that has no network."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from seq2seq import Seq2SeqError, export, limits
from seq2seq.classroom.exporting import export_html
from seq2seq.playground.exercises import EXERCISES
from seq2seq.playground.experiment import experiment
from seq2seq.probes.padding import padding_drift
from seq2seq.translator import Translator
from tests.browsing import numbers, rounded, translation
from tests.conftest import bundled, command

HOSTILE = "Stop </script><img src=x onerror=alert(1)> ${6*7} now."
SENTENCES = [
    "The soup is cold.",
    "My aunt said that the old bridge near the station had been closed since last winter.",
    HOSTILE,
    "We sing.",
    "Where is my coat?",
]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """Made by the command. The last text has two sentences, and only zh-en reads the Chinese."""
    path = tmp_path_factory.mktemp("export") / "lesson.html"
    texts = [*SENTENCES[:3], "我有一只猫。", " ".join(SENTENCES[3:])]
    models = ["--model", "en-fr", "--model", "en-fr-classic", "--model", "zh-en"]
    done = command("export", path, "--text", *texts, *models, "--exercise", "none")
    assert (done.returncode, done.stdout.decode().strip()) == (0, str(path)), done.stderr
    return path


@pytest.fixture
def read(browser):
    """Any script error, dialog or request fails the test."""
    context, problems = browser.new_context(offline=True), []
    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: (problems.append(dialog), dialog.dismiss()))
    requests = []
    page.on("request", lambda sent: sent.url.startswith("blob:") or requests.append(sent.url))

    def open_file(path, tail=""):
        page.goto(path.as_uri() + tail)
        page.wait_for_selector("[role=tablist]", state="attached")
        return page

    yield open_file
    context.close()
    assert problems == [] and len({url.split("#")[0] for url in requests}) == 1


def test_it_is_small_and_shows_the_models_own_numbers(lesson, read, french):
    assert lesson.stat().st_size < 3_000_000
    page = read(lesson)
    expect(page.locator(".recorded")).to_contain_text("recorded")
    assert page.locator(".example").all_text_contents() == SENTENCES
    for sentence in SENTENCES:
        page.get_by_role("button", name=sentence).click()
        trace = french.trace(sentence)
        assert (page.text_content("#source"), translation(page)) == (sentence, trace.text)
        chances = (100 * step.probability for step in trace.steps)
        assert numbers(page, ".step .chosen .chance") == rounded(chances, 1)
        assert page.locator("img").count() == 0

    page.select_option("[name=model]", "en-fr-classic")
    classic = bundled("en-fr-classic")
    assert translation(page) == classic.trace(SENTENCES[-1]).text
    page.click("[aria-controls=tab-masks]")
    page.click("#padding > summary")
    page.select_option("[name=pads]", "32")
    drift = padding_drift(classic, SENTENCES[-1], 32).unmasked.similarity
    assert numbers(page, "[data-figure=similarity]") == rounded([1, drift], 4)
    page.select_option("[name=model]", "zh-en")
    assert translation(page) == bundled("zh-en").trace("我有一只猫。").text
    page.go_back()
    expect(page.locator("#source")).to_have_text(SENTENCES[-1])


def test_the_diagram_steps_and_plays_and_a_reload_keeps_its_place(lesson, read):
    page = read(lesson)
    diagram = page.locator(".live-diagram")
    page.get_by_role("button", name="Training").click()
    page.locator(".nudge").last.click()
    stage = diagram.get_attribute("data-stage")
    assert stage != "whole"
    page.reload()
    expect(diagram).to_have_attribute("data-stage", stage)
    expect(page.get_by_role("button", name="Training")).to_have_attribute("aria-pressed", "true")
    page.click(".play")
    expect(diagram).not_to_have_attribute("data-stage", stage)


def test_every_control_that_is_shown_changes_the_page(lesson, read):
    page = read(lesson, '#open=["steps","grid","loss","padding","states"]')
    assert (
        page.locator(":is(textarea, input:not([type]), .machine [data-action]):visible").count()
        == 0
    )
    tried = page.evaluate("""() => {
      const root = document.querySelector(".lens"), tried = [];
      const shown = () => root.innerHTML.replace(/<option.*?<\\/select>/gs, "");
      for (const tab of document.querySelectorAll("[role=tab]")) {
        tab.click();
        const controls = () => [...document.querySelectorAll(
          "[role=tabpanel] :is(button, select, [type=checkbox]):not(.share *, .detail *, .play)"
        )].filter((one) => one.checkVisibility());
        for (let index = 0; index < controls().length; index++) {
          const [control, before] = [controls()[index], shown()];
          if (control.ariaPressed === "true") continue;
          if (control.options) {
            control.selectedIndex = (control.selectedIndex + 1) % control.length;
            control.dispatchEvent(new Event("change"));
          } else control.click();
          tried.push([control.name || control.title || control.textContent, shown() !== before]);
        }
      }
      return tried;
    }""")
    assert len(tried) > 10 and [name for name, changed in tried if not changed] == []
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert "Click" not in page.inner_text(".lens")


def test_a_stale_link_opens_and_a_view_alone_says_that_it_is_recorded(lesson, read):
    page = read(lesson, "#model=gone&text=Other.&tab=nowhere&pads=5&only=padding")
    expect(page.locator(".subject:visible")).to_contain_text(f"en-fr translates “{SENTENCES[0]}”")
    expect(page.locator(".recorded")).to_be_visible()
    expect(page.locator("[data-run=masked]")).to_be_visible()


def test_a_folder_is_named_without_its_path_and_shows_its_examples(toy, tmp_path, read):
    page = read(export(tmp_path / "new" / "toy.html", models=toy, exercises=()))
    assert str(toy.parent) not in page.content()
    expect(page.locator("#model")).to_have_text("numbers")
    assert page.text_content("#source") == Translator.from_pretrained(toy).config.examples[0].source


def test_the_exercises_are_trained_once_and_play_from_the_file(french, tmp_path, read, monkeypatch):
    short = {
        name: replace(EXERCISES[name], shared={**EXERCISES[name].shared, "steps": 80})
        for name in ("tuning", "reversed")
    }
    monkeypatch.setattr("seq2seq.classroom.exercises.EXERCISES", short)
    said = []
    paths = [export(tmp_path / name, "We sing.", french, say=said.append) for name in "ab"]
    assert sum("Training" in line for line in said) == 2
    assert paths[0].read_bytes() == paths[1].read_bytes()

    page = read(paths[0].rename(tmp_path / "a.html"), "#tab=train")
    page.locator(".train-exercises button").last.click()
    first, *_, last = experiment("reversed", steps=80).runs[1].frames
    expect(page.locator(".train-player")).to_contain_text(f"{last.real_loss:.2f}")
    page.locator(".train-player input").fill("0")
    expect(page.locator(".train-clock b")).to_have_text(str(first.step))
    page.click(".train-play")
    expect(page.locator(".train-clock b")).not_to_have_text(str(first.step))
    with pytest.raises(Seq2SeqError, match="choose from tuning, reversed"):
        export_html("We sing.", french, exercises="other")


def test_only_an_earlier_export_is_replaced_unasked(french, lesson, tmp_path):
    notes = tmp_path / "notes.html"
    notes.write_text("Mine")
    with pytest.raises(Seq2SeqError, match="--overwrite"):
        export(notes, "We sing.", french)
    with pytest.raises(Seq2SeqError, match="is a folder"):
        export(tmp_path, "We sing.", french)
    assert notes.read_text() == "Mine"
    notes.write_bytes(lesson.read_bytes())
    assert export(notes, "We sing.", french, exercises=()).stat().st_size < lesson.stat().st_size


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("我有一只猫。", "no words in the language"),
        (["We sing.", " "], "no words in the language"),
        ("Caf\udce9 is open.", "not valid text"),
        ([5], "must be a string"),
        ([f"I am {age}." for age in range(limits.MAX_EXPORTED_SENTENCES + 1)], "at most"),
    ],
)
def test_what_cannot_be_recorded_is_refused(french, text, reason):
    with pytest.raises(Seq2SeqError, match=reason):
        export_html(text, french)
