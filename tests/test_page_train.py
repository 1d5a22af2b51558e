"""The Train tab in a real browser, against the library."""

import re
import zipfile
from itertools import chain

from playwright.sync_api import expect

import seq2seq
from tests.browsing import Network, address, numbers, rounded, settle, translation

SMALL = {"steps": 80, "num_hiddens": 16, "batch_size": 8}
PAIRS = "\n".join(f"<b>Room</b> {n} is free.\tLa salle {n} est libre." for n in range(30))


def play_to_the_end(page):
    expect(page.locator(".train-play")).to_have_attribute("data-action", "again", timeout=120_000)


def test_a_link_trains_to_the_librarys_numbers_and_the_run_is_a_model(visit, tmp_path):
    record = seq2seq.experiment("lstm", **SMALL)
    page = visit(tab="train", exercise="lstm", trial=SMALL | {"seed": 99, "task": "nothing"})
    expect(page.locator(".train-clock b")).to_have_text("1")
    expect(page.locator("[data-open='1']")).to_be_disabled()
    page.click(".train-play")
    page.click("#language")  # the page is built again, and the runs go on
    play_to_the_end(page)
    for position in (40, 7):
        page.fill(".train-bar input", str(position))
        frames = [run.frames[position] for run in record.runs]
        shown = numbers(page, "[data-figure=real_loss]")
        assert shown == rounded([frame.real_loss for frame in frames], 2)
        outputs = zip(*(frame.translations for frame in frames), strict=True)
        assert page.locator(".attempt .output").all_text_contents() == list(chain(*outputs))

    page.fill(".train-bar input", "40")
    with page.expect_download() as download:
        page.click("[data-download='1']")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    saved = seq2seq.Translator.from_pretrained(next(tmp_path.iterdir()))
    assert saved.config.architecture.cell == "lstm"
    page.click("[data-open='1']")
    expect(page.locator("#source")).to_be_visible()
    assert translation(page) == saved.trace(saved.config.examples[0].source).text
    assert address(page)["model"] == record.runs[1].name
    for tab in ("masks", "inside", "compare"):
        page.click(f"[aria-controls=tab-{tab}]")
        assert settle(page).locator(".error:visible").all_text_contents() == []


def test_an_exercise_is_one_click_and_stop_or_a_late_reply_leaves_the_right_thing(visit):
    page = visit(tab="train", open=["train-settings"])
    expect(page.locator("[name=train-num_hiddens]")).to_have_value("64")
    network = Network(page, lambda request: request.get("setting") == "cell" and "hold")
    page.click("[data-exercise=lstm]")
    page.click("[data-exercise=attention]")
    network.mend()
    expect(page.locator(".train-key")).to_contain_text("Attention: dot product")
    expect(page.locator(".train-clock b")).not_to_have_text("1")
    with page.expect_request(lambda sent: "train_stop" in (sent.post_data or "")):
        page.click(".train-play")
    assert address(page)["exercise"] == "attention"

    question = page.locator(".train-lesson h2")
    page.select_option("[name=train-seed]", "2")
    expect(question).to_contain_text("context vector")
    page.select_option("[name=train-learning_rate]", "0.001")
    expect(question).to_have_text("Your own experiment")  # the lesson was not measured there
    page.go_back()
    expect(page.locator("[name=train-learning_rate]")).to_have_value("0.01")
    expect(page.locator(".train-play")).to_have_attribute("data-action", "play")


def test_pasted_pairs_stay_text_survive_a_reload_and_stay_out_of_the_link(visit):
    page = visit(tab="train", trial=SMALL | {"task": "pairs"})
    page.fill("[name=train-pairs]", "One.\tUn.\nTwo.\tDeux.")
    page.click("#train-pairs")
    expect(page.locator("#train .error")).to_contain_text("at least 20")
    page.fill("[name=train-pairs]", PAIRS)
    page.click("#train-pairs")
    expect(page.locator(".train-samples")).to_contain_text("<b>Room</b>")
    expect(page.locator("#train .error")).to_have_count(0)
    page.reload()
    expect(page.locator("[name=train-pairs]")).to_have_value(PAIRS)

    page.click(".train-play")
    play_to_the_end(page)
    page.click("[data-open='0']")
    expect(page.locator("#source")).to_have_value(re.compile("Room"))
    shown = translation(page)
    page.reload()
    assert translation(page) == shown

    assert "Room" not in str(address(page))
    stranger = visit(**address(page))
    expect(stranger.locator(".error:visible")).to_contain_text("only for the browser tab")
    stranger.click("[aria-controls=tab-train]")
    expect(stranger.locator("[name=train-pairs]")).to_have_value("")
    assert "Room" not in stranger.locator("body").text_content()
