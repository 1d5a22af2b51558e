"""The page in a real browser, against the library."""

import json
import math
import re
from dataclasses import asdict, replace

import httpx2
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from seq2seq import Trainer, Translator
from seq2seq.probes.gates import gate_activity
from seq2seq.probes.judging import judge
from seq2seq.probes.loss import loss_of_pairs, trace_with_masks
from seq2seq.probes.occlusion import occlude
from seq2seq.probes.padding import padding_drift
from seq2seq.text.segment import sentences_of
from seq2seq.views import bundle
from tests import toy as task
from tests.browsing import Network, address, numbers, rounded, settle, translation
from tests.conftest import bundled
from tests.typed import CASES, MARKUP

TEXT = "My sister bought two tickets."
PANELS = ["steps", "sentence-masks", "attention", "tree", "grid", "loss", "padding", "states"]
PANELS += ["occlusion", "side-by-side", "judge", "card"]


def test_it_opens_translated_and_follows_typing_with_the_librarys_numbers(visit, french):
    page = visit()
    assert translation(page) == french.translate(french.config.examples[0].source)
    page.fill("#source", "")
    page.locator("#source").press_sequentially(TEXT)
    trace = french.trace(TEXT)
    assert translation(page) == trace.text
    bars = [100 * bar.probability for step in trace.steps for bar in (step, *step.alternatives)]
    assert numbers(page, ".bar .chance") == rounded(bars, 1)
    assert page.locator(".bar.chosen .token").last.text_content() == "<eos>"

    page.fill("[name=numSteps]", "17")
    (row,) = trace_with_masks(french, [trace.source], 17)[0][1].rows
    assert numbers(page, "[data-row=source-weights] td") == row.source_weights
    assert numbers(page, "[data-row=weights] td") == row.weights
    assert numbers(page, "[data-row=unmasked] td") == rounded(row.unmasked_loss, 2)
    assert numbers(page, "[data-row=masked] td") == rounded(row.masked_loss, 2)
    assert numbers(page, "[data-figure=by-steps]") == rounded([row.loss_by_steps], 4)
    assert address(page) == {"model": "en-fr", "text": TEXT, "numSteps": 17}
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage])").count("sister") == 0


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_typed_text(visit):
    page = visit()
    for model, text, _ in CASES.values():
        page.select_option("[name=model]", model)
        expect(page.locator(".colophon")).to_contain_text(f"{model}:")
        page.fill("#source", text)
        assert translation(page) == bundled(model).translate(text)


def test_markup_stays_text_and_errors_are_sentences(visit):
    page = visit(text=MARKUP + "\n${6*7}", open=["steps", "attention"], sentence=0)
    assert translation(page).endswith("\n${6*7}") and page.locator(".lens img").count() == 0
    page.fill("#source", "今天很冷。")
    expect(page.locator(".output")).to_contain_text("not the model's source language (English)")
    page.fill("#source", "a" * 5001)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 5,000")
    expect(page.locator(".step")).to_have_count(0)


def test_each_sentence_can_be_inspected(visit, french):
    page = visit(text=f"{TEXT} It rains.")
    page.locator(".other-sentence").press("Enter")
    assert settle(page).locator(".step").count() == len(french.trace(TEXT).steps)


def test_forcing_undo_links_and_the_download(visit, french):
    page, free = visit(text=TEXT), french.trace(TEXT)
    page.locator(".step").nth(2).locator("button").first.press("Enter")
    forced = french.trace(
        TEXT, prefix=[*free.target_ids[:2], free.steps[2].alternatives[0].token_id]
    )
    assert translation(page) == forced.text != free.text
    with page.expect_download() as download:
        page.get_by_text("Download the trace").click()
    saved = json.loads(download.value.path().read_bytes())
    assert [s["probability"] for s in saved["steps"]] == rounded(
        (s.probability for s in forced.steps), 4
    )
    expect(page).to_have_url(re.compile("forced"))
    page.reload()
    expect(page.locator("#translation")).to_have_text(forced.text)
    page.click("#undo")
    assert translation(page) == free.text


def test_attention_hover_and_the_tree(visit, french):
    page, trace = (
        visit(text=TEXT, beam=3, open=["steps", "attention", "tree"]),
        french.trace(TEXT, 3),
    )
    titles = page.locator("#attention tbody td").evaluate_all("cells => cells.map(c => +c.title)")
    assert titles == rounded((weight for step in trace.steps for weight in step.attention), 3)
    assert page.locator(".tree g.pruned").count() == sum(b.fate == "pruned" for b in trace.tree)
    page.hover(".shade[data-step='1']")
    expect(page.locator(".step.lit")).to_have_attribute("data-step", "1")
    assert page.locator(".chip.related").count() == sum(w >= 0.1 for w in trace.steps[1].attention)


def test_masks_tab(visit, french):
    pairs = [["I sing.", "Je chante."], [TEXT, "Ma sœur a acheté deux billets."]]
    page = visit(text=TEXT, pairs=pairs)
    page.get_by_role("tab", name="Masks").click()
    assert numbers(page, "[data-stage=result] td") == [1, 0, 0, 4, 5, 0]
    page.get_by_label("valid_len[0]").fill("3")
    page.fill("[name=fill]", "-inf")
    assert numbers(page, "[data-stage=result] td") == [1, 2, 3, 4, 5, float("-inf")]
    page.get_by_text("3-D example").click()
    assert numbers(page, "[data-stage=result] td div") == [1] * 4 + [-1] * 8 + [1] * 8 + [-1] * 4

    page.click("#loss summary")
    page.fill("[name=lossSteps]", "14")
    for masked in (True, False):
        page.set_checked("[name=masked]", masked)
        rows = loss_of_pairs(french, pairs, 14, masked).rows
        figures = [value for row in rows for value in (row.loss_by_steps, row.loss_by_tokens)]
        assert numbers(page, "#loss [data-figure]") == rounded(figures, 3)
        gradient = [size for row in rows for size in row.gradient]
        assert numbers(page, "#loss [data-row=gradient] td") == rounded(gradient, 3)
    page.click("#book-loss")
    assert numbers(page, "#loss [data-figure=by-steps]") == [2.3026, 1.1513, 0]

    page.click("#padding summary")
    page.fill("[name=pads]", "5")
    view = padding_drift(french, TEXT, 5)
    assert numbers(page, "[data-figure=similarity]") == rounded([1, view.unmasked.similarity], 4)
    assert numbers(page, "[data-figure=leak]") == rounded([0, 100 * view.unmasked.leak], 1)
    assert page.locator(".result").all_text_contents() == [view.masked.text, view.unmasked.text]


def test_inside_tab(visit, french):
    page, trace = (
        visit(text=TEXT, tab="inside", open=["states", "occlusion"]),
        french.trace(TEXT),
    )
    page.get_by_role("button", name="Decoder", exact=True).click()
    page.get_by_role("button", name="Update gate").click()
    page.select_option("[name=layer]", label="2")
    update = gate_activity(french, trace, "decoder").gates.update[1]
    assert numbers(page, ".units .mean") == rounded(update.mean(1).tolist(), 2)
    assert page.locator(".path circle").count() == len(trace.steps)
    titles = page.locator("#occlusion tbody td").evaluate_all("cells => cells.map(c => +c.title)")
    assert titles == rounded(
        (rise for row in occlude(french, trace).loss_increase for rise in row), 3
    )


def test_the_inside_tab_follows_the_translation_on_the_page(visit, french):
    def rows():
        return settle(page).locator("#occlusion tbody th").all_text_contents()

    def tokens(trace):
        return [step.token.lstrip("▁") for step in trace.steps]

    other = french.trace(TEXT).steps[0].alternatives[0].token_id
    page = visit(text=TEXT, forced=[[other]], tab="inside", open=["occlusion"])
    assert rows() == tokens(french.trace(TEXT, prefix=[other]))
    page.fill("#source", "")
    expect(settle(page).locator("#occlusion .empty")).to_have_text("Type a sentence to see this.")
    page.locator("#source").press_sequentially("We sing well.")
    assert rows() == tokens(french.trace("We sing well."))


def test_compare_tab(visit, french):
    page = visit(text=TEXT, tab="compare", open=["side-by-side", "judge", "card"])
    text = page.input_value("[name=longText]")
    for drifting in (False, True):
        page.set_checked("[name=drifting]", drifting)
        expected = [
            bundled(n).trace(text, drifting=drifting).text for n in ("en-fr-classic", "en-fr")
        ]
        assert settle(page).locator("[data-result] .translation").all_text_contents() == expected
    page.fill("[name=yours]", "Ma sœur a pris deux places.")
    found = judge(french, TEXT, "Ma sœur a pris deux places.")
    assert numbers(page, "[data-figure=chrf]") == rounded([found.chrf], 1)
    assert numbers(page, "#judge [data-row=loss] td") == rounded(
        (s.loss for s in found.yours.steps), 2
    )
    expect(page.locator("#card polyline").first).to_be_attached()
    expect(page.locator(".model-card")).to_contain_text("parameters")


def test_the_hub_box(visit, hub, toy):
    card = b"# Hi\n<img src=x onerror=alert(1)> ![a](/leak.png) [b](javascript:alert(1))"
    hub.add("someone/boxed", toy, **{"README.md": card})
    page, other = visit(text="two ten"), visit(text="two ten")
    before = translation(page)
    page.get_by_text("From the Hub").click()
    page.fill("[name=hub]", "someone/missing")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not on the Hub")
    assert (page.input_value("[name=model]"), translation(page)) == ("en-fr", before)

    hub.fault = "slow"
    page.fill("[name=hub]", "someone/boxed")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("Downloading")
    expect(page.locator("[name=model]")).to_have_value("someone/boxed")
    for each in (page, other):
        each.fill("#source", "ten two")
    assert (translation(page), translation(other)) == (
        "dix deux",
        bundled("en-fr").translate("ten two"),
    )
    page.select_option("[name=model]", "en-fr")
    page.select_option("[name=model]", "someone/boxed")
    assert {token for _, _, token in hub.requests} == {None}
    page.get_by_role("tab", name="Compare").click()
    expect(page.locator("[name=leftModel]")).to_have_value("someone/boxed")
    page.click("#card summary")
    expect(page.locator(".model-card")).to_contain_text("<img src=x")
    assert page.locator(".model-card :is(img, a)").count() == 0


def test_chinese_follows_the_browser_and_waits_for_the_input_method(visit):
    page = visit({"locale": "zh-CN"}, model="zh-en", text="")
    expect(page.get_by_role("tab", name="掩码")).to_be_visible()
    page.focus("#source")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "wo lei", "selectionStart": 6, "selectionEnd": 6}
    )
    assert (page.input_value("#source"), translation(page)) == ("wo lei", "")
    keyboard.send("Input.insertText", {"text": "我累了"})
    assert translation(page) == bundled("zh-en").translate("我累了")
    page.click("#language")
    expect(page.get_by_role("tab", name="Masks")).to_be_visible()


def test_every_string_has_a_chinese_twin_with_the_same_slots():
    english, chinese = map(bundle.strings().get, ("en", "zh"))
    for key, text in english.items():
        assert set(re.findall(r"{\w+}", text)) == set(re.findall(r"{\w+}", chinese[key])), key


def test_a_dark_phone_never_scrolls_sideways_and_arrow_keys_change_tabs(visit):
    options = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}
    page = visit(options, beam=2, open=PANELS)
    expect(page.locator(".panel").first).to_have_css("background-color", "rgb(26, 33, 35)")
    page.get_by_role("tab", name="Translate").focus()
    for tab in ("masks", "inside", "compare", "train", "translate"):
        page.keyboard.press("ArrowRight")
        expect(page.locator(f"#tab-{tab}")).to_be_visible()
        assert settle(page).evaluate("document.querySelector('.lens').scrollWidth") <= 390


def test_the_page_says_when_the_server_is_busy_and_recovers(visit, french):
    page = visit()
    busy = json.dumps(json.dumps({"error": "The server is busy.", "kind": "busy"}))
    page.route("**/component_server*/**", lambda route: route.fulfill(body=busy), times=1)
    page.fill("#source", TEXT)
    expect(page.get_by_role("alert")).to_contain_text("busy")
    expect(page.locator("#translation")).to_have_text(french.translate(TEXT))


def test_scoring_and_padding_use_the_source_and_the_search_that_are_shown(visit, french):
    page = visit(model="en-fr-classic", text=TEXT, beam=3, pads=0, tab="masks", open=["padding"])
    assert page.locator(".result").all_text_contents() == [translation(page)] * 2
    other = french.trace(TEXT).steps[0].alternatives[0].token_id
    page = visit(text=TEXT, forced=[[other]], pads=0, tab="masks", open=["padding"])
    assert page.locator(".result").all_text_contents() == [translation(page)] * 2
    source, yours = "It is late. We are hungry.", "Il est tard. Nous avons faim."
    page = visit(text=source, yours=yours, beam=3, tab="compare", open=["judge"])
    loss = judge(french, source, yours).mean_loss
    assert numbers(page, "[data-figure=mean-loss]") == rounded([loss], 3)
    assert page.text_content("[data-side=model] .translation") == french.translate(source, 3)


def test_the_masks_tab_leads_to_the_exercise_that_trains_without_one(visit):
    page = visit(tab="masks", open=["loss"], text=TEXT)
    Network(page, lambda request: "fail" if request["view"] == "train" else None)
    page.get_by_text("Train one without the mask").click()
    expect(page.locator("[data-exercise=loss_mask]")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(page.locator("#loss")).to_be_visible()


def test_the_grid_uses_exactly_what_it_shows(visit):
    page = visit(tab="masks", open=["grid"])
    cell, length = page.get_by_label("X[1, 1]"), page.get_by_label("valid_len[0]")
    for field, text, message in ((cell, "", "X[1, 1] must"), (length, "1.5", "whole number")):
        field.fill(text)
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page.locator("[data-stage=result]")).to_be_hidden()
        field.fill("1234567")
    assert cell.evaluate("input => input.scrollWidth <= input.clientWidth")
    for rows in ("1", "2"):
        page.fill("[name=rows]", rows)
    assert numbers(page, "[data-stage=result] td") == [1, 2, 3, 4, 1234567, 0]
    page.get_by_text("3-D example").click()
    for name in ("rows", "columns"):
        page.fill(f"[name={name}]", "64")
        page.press(f"[name=from-{name}]", "End")
    page.get_by_label("X[63, 63, 3]").fill("7")
    assert numbers(page, "[data-stage=result] tr:last-child td:last-child div") == [1, 1, 1, 7]


def test_each_pair_has_its_own_loss_or_message(visit):
    long = "My old neighbour walks her small dog along the river every single morning."
    pairs = [["今天很冷。", "Il fait froid."], [long, "Oui."], ["", ""]]
    page = visit(tab="masks", open=["loss"], pairs=pairs, lossSteps=9, masked=False)
    foreign, cut, empty = page.locator(".pair").all()
    expect(foreign.get_by_role("alert")).to_contain_text("source language")
    expect(cut.locator(".note")).to_contain_text(["The source is longer than 9"])
    assert cut.locator("[data-row=labels] .padding").all_text_contents()[-2:] == ["<pad>"] * 2
    expect(empty.locator(".empty")).to_be_visible()
    page.click("[data-reset=lossSteps]")
    expect(cut.locator(".note")).to_have_count(0)
    page.get_by_label("Source 2").fill(" ".join([long] * 3))
    tokens = int(settle(page).input_value("[name=lossSteps]"))
    assert int(page.get_attribute("[name=lossSteps]", "max")) > tokens > 40


def test_a_phone_reads_a_unit_by_tap_and_keyboard_and_keeps_labels_in_view(visit, french):
    options = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
    text = "My old neighbour walks her small dog along the river every morning."
    page = visit(options, text=text, tab="inside", open=["states", "occlusion"])
    page.locator(".units canvas").nth(1).tap()
    page.keyboard.press("ArrowDown")
    unit, value = re.search(r"unit (\d+): (.+)", page.text_content(".readout")).groups()
    hidden = gate_activity(french, french.trace(text), "encoder").gates.hidden
    assert int(unit) > 0 and [float(value)] == rounded([hidden[0, 2, int(unit)].item()], 3)
    assert page.locator("#occlusion .scroller").evaluate("n => (n.scrollBy(999, 0), n.scrollLeft)")
    assert page.locator("#occlusion tbody th").first.bounding_box()["x"] > 0


def test_a_sentence_longer_than_the_model_takes_at_once_is_scored_whole(visit, french):
    source = (
        "When the rain stopped, my old neighbour walked her small dog along the river, and her "
        "son bought some bread and cheese at the market, while the children played in the garden "
        "behind the school, because their teacher had gone to the station to meet a friend who "
        "was coming from a little town in the north of the country."
    )
    yours = "Quand la pluie a cessé, ma vieille voisine a promené son petit chien."
    assert len(sentences_of(french.split(source))) > 1
    page = visit(text=source, yours=yours, tab="compare", open=["judge"])
    losses = [step.loss for step in french.score(source, yours).steps]
    assert numbers(page, "#judge [data-row=loss] td") == rounded(losses, 2)
    assert page.text_content("[data-side=model] .translation") == french.translate(source)


def test_the_page_shows_what_a_text_rule_changed(visit, french):
    text = "Please DO NOT call {name}."
    page, notes = visit(text=text), french.trace(text).notes
    shown = page.locator("#sentence-area .note").all_text_contents()
    assert len(shown) == len(notes) > 0
    assert all(any(note.detail in line for line in shown) for note in notes)


def test_a_phone_opens_the_loss_on_whole_columns_with_the_pads_in_view(visit):
    options = {"viewport": {"width": 390, "height": 800}, "locale": "zh-CN"}
    page = visit(options, tab="masks", open=["loss", "padding"], masked=False)
    row = page.locator("#loss [data-row=labels]").last
    row.locator("th").scroll_into_view_if_needed()
    expect(row.locator(".padding").first).to_be_in_viewport(ratio=0.99)
    edge = row.locator("th").evaluate("label => label.getBoundingClientRect().right")
    boxes = [cell.bounding_box() for cell in row.locator("td").all()]
    assert not any(box["x"] < edge and edge + 3 < box["x"] + box["width"] for box in boxes)
    assert page.locator(".result").first.bounding_box()["width"] > 250


def test_an_odd_model_with_a_long_name_works_on_every_tab_of_a_phone(visit, hub, toy, tmp_path):
    checkpoint = Translator.from_pretrained(toy).checkpoint
    config = checkpoint.config.model_copy(update={"target_language": "zh-yue", "examples": ()})
    replace(checkpoint, config=config).save(tmp_path)
    name, card = f"{'someone' * 5}/{'numbers' * 12}", "\ufeff---\nlicense: mit\n---\n# Numbers"
    hub.add(name, tmp_path, **{"README.md": card.encode()})
    page = visit({"viewport": {"width": 390, "height": 800}}, model=name, open=PANELS)
    for text in ("", "two ten"):
        page.get_by_role("tab", name="Translate").click()
        page.fill("#source", text)
        for tab in ("masks", "inside", "compare"):
            page.click(f"[aria-controls=tab-{tab}]")
            assert settle(page).locator(".error:visible").all_text_contents() == []
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert translation(page) == Translator.from_pretrained(tmp_path).translate("two ten")
    assert page.text_content(".model-card").strip() == "Numbers"


def test_the_states_path_has_one_scale_and_no_token_is_cut(visit, french):
    text = "The government is unfortunately responsible."
    page = visit(text=text, tab="inside", open=["steps", "states"])
    drawn = page.locator(".path circle").evaluate_all(
        "all => all.map(dot => [dot.cx.baseVal.value, dot.cy.baseVal.value])"
    )
    points = gate_activity(french, french.trace(text), "encoder").units(0).path.points
    scales = [math.dist(drawn[0], drawn[n]) / math.dist(points[0], points[n]) for n in (1, 2, 3)]
    assert scales == pytest.approx([scales[0]] * 3, rel=0.01)
    page.get_by_role("tab", name="Translate").click()
    tokens = settle(page).locator(".step .token")
    assert tokens.evaluate_all("all => all.every(n => n.scrollWidth <= n.clientWidth)")
    assert tokens.count() > 0


@pytest.mark.parametrize(("cell", "quantity"), [("lstm", "forget"), ("rnn", "hidden")])
def test_the_inside_tab_offers_the_gates_that_the_cell_has(visit, hub, tmp_path, cell, quantity):
    Trainer(task.pairs(50), task.SETTINGS, layers={"cell": cell}).translator().save(tmp_path)
    hub.add(f"someone/{cell}", tmp_path)
    page = visit(model=f"someone/{cell}", text="two ten", tab="inside", quantity="forget")
    translator = Translator.from_pretrained(tmp_path)
    units = gate_activity(translator, translator.trace("two ten"), "encoder").units(0, quantity)
    assert numbers(page, ".units .mean") == rounded(units.means, 2)
    assert page.get_by_role("button", name="gate").count() == (3 if cell == "lstm" else 0)
    expect(page.locator(".colophon")).to_contain_text(cell.upper())


def test_the_dockerfile_follows_python_version():
    version = (ROOT / ".python-version").read_text().strip()
    assert f"FROM python:{version}-slim" in (ROOT / "Dockerfile").read_text()


def test_the_diagram_is_on_the_first_screen_and_its_choices_are_in_the_address(visit):
    page = visit({"viewport": {"width": 1366, "height": 768}}, text=TEXT)
    expect(page.locator("#diagram .viewport")).to_be_in_viewport(ratio=1)
    training = page.locator("#diagram .choice button").nth(1)
    training.click()
    assert address(page)["diagram"]["training"]
    page.reload()
    expect(training).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(training).to_have_attribute("aria-pressed", "false")


def test_a_first_visit_fetches_one_document_and_gradios_page_has_the_manual(visit, server, french):
    page = visit({"color_scheme": "light"}, "?__theme=dark")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert set(fetched) == {f"{server.url}gradio_api/component_server/"}
    assert page.title() == "Seq2Seq Lens" and page.locator("body.dark").count() == 1
    page.goto(page.get_by_role("link", name="Use via API").get_attribute("href"))
    expect(page.locator(".api-docs")).to_contain_text("/translate_in_detail")
    assert translation(page) == french.translate(french.config.examples[0].source)


def test_in_a_private_spaces_frame_it_scrolls_keeps_the_text_and_links_without_the_token(
    browser, server, french
):
    """As on the Hub, the frame is on another site, and scrolls only if the page asks it to."""
    framing = f"""<iframe src="{server.url}?__sign=SECRET" scrolling="no" width="1100" height="500"
      sandbox="allow-scripts allow-same-origin allow-modals"></iframe>
      <script>onmessage = ({{ data }}) => data.type === "SET_SCROLLING"
        && (document.querySelector("iframe").scrolling = data.enabled ? "yes" : "no")</script>"""
    with browser.new_page() as page:
        page.goto(server.url.replace("127.0.0.1", "localhost") + "nothing")
        page.set_content(framing)
        frame = settle(page.frames[1])
        frame.fill("#source", TEXT)
        frame.locator(".example").nth(1).click()
        page.evaluate("history.back()")
        expect(frame.locator("#translation")).to_have_text(french.translate(TEXT))
        offered = []  # this frame may not use the clipboard
        page.on("dialog", lambda dialog: (offered.append(dialog.default_value), dialog.dismiss()))
        with page.expect_event("dialog"):
            frame.get_by_text("Copy link").click()
        assert offered[0].startswith(f"{server.url}#") and "SECRET" not in offered[0]
        page.mouse.wheel(0, 400)
        frame.wait_for_function("scrollY > 0")

        page.goto(server.url + "nothing")  # some browsers deny storage to another site's frame
        page.set_content(framing)
        settle(page.frames[1]).fill("#source", TEXT)
        page.reload()
        page.set_content(framing)
        assert settle(page.frames[1]).input_value("#source") == TEXT


def test_the_api_gives_the_notes_too(server, french):
    text = "Zorblat Quenneville sings. 今天很冷。"
    url = f"{server.url}gradio_api/run/translate_in_detail"
    (found,) = httpx2.post(url, json={"data": [text]}, timeout=60, trust_env=False).json()["data"]
    (expected,) = french.translate_in_detail([text])
    assert found == json.loads(json.dumps(asdict(expected)))
    assert found["sentences"][-1]["notes"][0]["kind"] == "foreign"
