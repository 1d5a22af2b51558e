"""The diagram in a real browser, against the library."""

import pytest
from playwright.sync_api import expect

from seq2seq import bleu
from seq2seq.probes.bleu import spaced
from seq2seq.probes.cell import CellPlace, open_cell
from seq2seq.probes.diagram import record_diagram
from seq2seq.probes.steering import steer
from seq2seq.probes.watching import watch
from seq2seq.views import bundle
from tests import variants
from tests.browsing import address, numbers, rounded, settle
from tests.conftest import bundled
from tests.test_notebook_output import display  # noqa: F401

TEXT, REFERENCE = "The cat drinks milk.", "Le petit chat boit son lait."
LONG = "My old friend and his young sister missed the last train, so they walked home in the rain."
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

# Steps through every stage, and gives what each one shows.
EVERY_STAGE = """(diagram) => {
  const scrubber = diagram.querySelector(".player input");
  const all = (selector) => [...diagram.querySelectorAll(selector)];
  return Array.from({ length: Number(scrubber.max) + 1 }, (_, position) => {
    scrubber.value = position;
    scrubber.dispatchEvent(new Event("input"));
    const [view, now] = [".viewport", ".gru.now"].map((s) => all(s)[0]?.getBoundingClientRect());
    return {
      kind: diagram.dataset.stage,
      words: all(".caption, .why").map((node) => node.textContent).join(" "),
      code: all(".listing mark").map((node) => node.textContent).join(" "),
      lit: all(".now").length,
      inView: Boolean(now) && view.left <= now.left && now.right <= view.right,
      moving: diagram.getAnimations({ subtree: true }).length,
    };
  });
}"""


def names(page, group):
    return settle(page).locator(f".machine {group} .name").all_text_contents()


def plain(tokens):
    return ["␣" if token == "▁" else token.replace("▁", "") for token in tokens]


def said(trace):
    return plain(step.token for step in trace.steps)


def test_a_keystroke_brings_the_plain_diagram_in_one_request(visit):
    page, asked = settle(visit()), []
    page.on("request", lambda request: asked.append(request.post_data_json["data"]["view"]))
    page.fill("#source", TEXT)
    assert names(page, ".said") == said(bundled("en-fr").trace(TEXT))
    assert asked == ["translate"]
    page.get_by_role("button", name="Training").click()
    expect(page.locator(".machine .target").first).to_be_visible()
    assert asked == ["translate", "diagram"]


def test_it_opens_on_the_first_screen_and_follows_typing_and_the_model(visit):
    page = visit({"viewport": {"width": 1366, "height": 700}}, open=[])
    caption = page.locator("#diagram .caption").bounding_box()
    assert caption["y"] + caption["height"] <= 700
    texts = {"en-fr": TEXT, "en-fr-classic": TEXT, "en-zh": TEXT, "zh-en": "猫喝牛奶。"}
    for name, text in texts.items():
        page.select_option("[name=model]", name)
        expect(page.locator(".colophon")).to_contain_text(f"{name}:")
        page.fill("#source", text)
        trace, size = bundled(name).trace(text), bundled(name).config.architecture
        assert names(page, ".source") == [*plain(trace.source_tokens), "<pad>"]
        assert names(page, ".said") == said(trace)
        assert names(page, ".fed") == ["<bos>", *said(trace)[:-1]]
        chances = [100 * step.probability for step in trace.steps]
        assert numbers(page, ".machine .percent") == rounded(chances, 0)
        steps = len(trace.steps)
        assert page.locator("[data-column] .gru").count() == steps * size.decoder_layers
        assert page.locator(".machine .attention").count() == steps * size.attention


def test_it_plays_pauses_and_steps_by_keyboard_and_the_link_keeps_the_stage(visit):
    page = visit(text=TEXT, open=[])
    diagram, scrubber = page.locator("#diagram"), page.locator(".player input")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    scrubber.press("Space")
    expect(diagram).to_have_attribute("data-stage", "embed")
    page.clock.run_for(3000)
    scrubber.press("Space")
    page.clock.run_for(10_000)
    expect(scrubber).to_have_value("2")
    scrubber.press("ArrowRight")
    page.clock.resume()
    expect(page.locator("#diagram .caption")).to_contain_text(f"“{names(page, '.source')[1]}”")
    assert page.locator(".prediction:not(.later)").count() == 0
    assert address(page)["diagram"]["stage"] == 3
    page.reload()
    expect(scrubber).to_have_value("3")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_phone_follows_each_step_and_nothing_moves_under_reduced_motion(visit, motion):
    page = visit(PHONE | {"reduced_motion": motion}, text=LONG, open=[], language="zh")
    stages = page.locator("#diagram").evaluate(EVERY_STAGE)
    assert any(stage["moving"] for stage in stages) == (motion != "reduce")
    if motion == "reduce":  # else the view is still gliding there
        assert {stage["inView"] for stage in stages if stage["kind"] == "step"} == {True}
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_wrong_token_is_read_back_in_predicting_and_not_in_training(visit, french):
    page = visit(text=TEXT, open=[], diagram={"reference": REFERENCE})
    recorded, taught = record_diagram(french, TEXT, REFERENCE), french.score(TEXT, REFERENCE)
    page.click("#diagram [name=wrong]")
    (wrong,) = names(page, ".said.wrong")
    assert names(page, ".fed.wrong") == [wrong]
    expect(page.locator(".rewritten")).to_have_text(recorded.predicting.mistaken.text)

    page.get_by_role("button", name="teacher forcing").click()
    assert names(page, ".said.wrong") == [wrong]
    assert names(page, ".fed") == ["<bos>", *said(taught)]
    assert numbers(page, ".step-loss")[:-1] == rounded((step.loss for step in taught.steps), 2)
    assert page.locator(".target .bit").all_text_contents()[-2:] == ["× 1", "× 0"]
    page.fill("#diagram [name=reference]", "Oui.")
    assert names(page, ".target") == [*said(french.score(TEXT, "Oui.")), "<pad>"]


def test_a_link_with_too_long_a_reference_opens_on_the_field_to_mend(visit):
    page = visit(text=TEXT, open=[], diagram={"training": True, "reference": "oui " * 400})
    expect(page.locator("#diagram .error")).to_contain_text("the limit is")
    page.fill("#diagram [name=reference]", REFERENCE)
    expect(page.locator("#diagram .error")).to_have_count(0)


def test_the_reference_takes_a_word_that_is_still_composed_and_follows_back(visit, french):
    page = visit(text=TEXT, open=[], diagram={"training": True, "reference": REFERENCE})
    field = page.locator("#diagram [name=reference]")
    field.fill("Le ")
    composing = {"text": "chat", "selectionStart": 4, "selectionEnd": 4}
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", composing)
    assert names(page, ".target") == [*said(french.score(TEXT, "Le chat")), "<pad>"]
    keyboard.send("Input.insertText", {"text": "chat"})
    page.go_back()
    expect(field).to_have_value(REFERENCE)


def test_attention_is_hidden_pointed_and_restored_by_pointer_and_by_keyboard(visit, french):
    page = visit(text=TEXT, open=[])
    page.click("[data-action='source:1']")
    assert names(page, ".said") == said(steer(french, TEXT, hide=[1]))
    assert page.locator(".source.masked").count() == 1
    page.click("[data-action='attention:1']")
    page.mouse.move(0, 0)  # or the step under the pointer would show its own attention
    page.locator("[data-action='source:1']").press("ArrowRight")
    page.keyboard.press("Enter")
    assert names(page, ".said") == said(steer(french, TEXT, hide=[1], point=(1, 2)))
    assert page.locator(".flow-share").all_text_contents() == ["100%"]
    page.click("#diagram [name=restore]")
    assert names(page, ".said") == said(french.trace(TEXT))
    page.go_back()
    expect(page.locator(".source.masked")).to_have_count(1)
    page.fill("#source", "I sing.")
    assert settle(page).locator(".source.masked, .pointed").count() == 0


def test_a_cell_the_code_and_bleu_open_in_turn(visit):
    translator = bundled("en-fr-classic")
    trace = translator.trace(TEXT)
    page = visit(model="en-fr-classic", text=TEXT, open=[])
    page.click("[data-action='cell:decoder:1:2']")
    page.fill("[name=unit]", "5")
    cell = open_cell(translator, watch(translator, trace), CellPlace("decoder", 1, 2))
    for name in ("old", "reset", "update", "candidate", "new"):
        shown = page.locator(f"[data-vector={name}] .reading").text_content().replace("−", "-")
        assert [float(shown)] == rounded([cell.vectors[name][5]], 2)

    page.click("#diagram [name=code]")
    page.click("[name=example-book]")
    settle(page).click("[name=question-update]")
    expect(page.locator(".listing mark")).to_contain_text("self.rnn(joined")
    axes = page.locator(".tensor").first.locator(".axis")
    expect(axes).to_have_text(["7target_steps", "4batch_size", "24embed_size + num_hiddens"])

    page.click("#diagram [name=bleu]")
    page.fill("#diagram [name=reference]", REFERENCE)
    score = bleu(spaced(trace.text), spaced(REFERENCE), 2)
    assert numbers(page, "[data-figure=bleu]") == rounded([score], 3)
    assert page.locator("#diagram .detail").count() == 1


@pytest.mark.parametrize("name", variants.VARIANTS)
def test_each_kind_of_model_tells_its_story_with_no_server(name, display):  # noqa: F811
    translator = variants.variant(name)
    frame = display(record_diagram(translator, variants.TEXT, variants.REFERENCE))
    assert frame.locator("[data-action]").count() == 0
    frame.locator("[name=code]").click()
    lines = {"read": "self.rnn(", "context": "[-1]", "feed": "torch.cat(", "step": "self.rnn("}
    lines |= {"attend": "self.attention(", "choose": "self.dense(", "loss": "* weights"}
    for mode in ("false", "true"):
        frame.locator(f"[name=mode-{mode}]").click()
        whole, *stages = frame.locator(".live-diagram").evaluate(EVERY_STAGE)
        for stage in stages:
            assert stage["lit"] and stage["code"], stage
            assert lines.get(stage["kind"], "") in stage["code"], stage
            assert not any(fault in stage["words"] for fault in ("undefined", "diagram.", "NaN"))
        kinds, attention = (
            [stage["kind"] for stage in stages],
            translator.config.architecture.attention,
        )
        assert (whole["kind"], kinds[-1]) == ("whole", "loss" if mode == "true" else "step")
        assert ("attend" in kinds) == bool(attention)
        assert ("attend" in kinds[: kinds.index("update")]) == (attention == "additive")

    cell = open_cell(
        translator, watch(translator, translator.trace(variants.TEXT)), CellPlace("decoder", 0, 1)
    )
    rows = display(cell).locator(".vector b")
    titles = [bundle.strings()["en"][f"diagram.cell.{name}"] for name in cell.vectors]
    assert sorted(rows.all_text_contents()) == sorted(titles)
