"""The page keeps what was typed, and shows the answer for the state in its address."""

import random
import re

import pytest
from playwright.sync_api import expect

from seq2seq.probes.judging import judge
from tests.browsing import Network, address, numbers, rounded, settle, translation
from tests.conftest import bundled

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TEXT = "My sister bought two tickets."
SENTENCES = [TEXT, "We sing well.", "It rains. Take a coat.", "The soup is cold.", "他在看书。"]
# Each field that a visitor types in: its tab, and its selector.
FIELDS = {
    "text": ("translate", "#source"),
    "pairs": ("masks", ".pair input >> nth=1"),
    "yours": ("compare", "[name=yours]"),
    "longText": ("compare", "[name=longText]"),
}


class Visitor:
    """Moves at random, and keeps its own record of what each step of history must hold."""

    def __init__(self, page, seed):
        self.page, self.random = page, random.Random(seed)
        self.network = Network(page)
        self.history = [{"tab": "translate", "model": "en-fr"}]

    def step(self, **changes):
        if self.history[-1] | changes != self.history[-1]:
            self.history.append(self.history[-1] | changes)

    def open_tab(self, tab=None):
        tab = tab or self.random.choice(["translate", "masks", "inside", "compare"])
        self.page.click(f"[aria-controls=tab-{tab}]")
        self.step(tab=tab)

    def type(self):
        name = self.random.choice(["text", *FIELDS])
        tab, selector = FIELDS[name]
        self.open_tab(tab)
        text = self.random.choice([one for one in SENTENCES if one != self.history[-1].get(name)])
        self.page.fill(selector, f"{text[:-3]}~")
        self.page.keyboard.press("Backspace")
        self.page.keyboard.type(text[-3:])
        self.page.locator(selector).blur()
        self.step(**{name: text})

    def switch_model(self):
        name = self.random.choice(["en-fr", "en-fr-classic", "zh-en"])
        self.page.select_option("[name=model]", name)
        self.await_model(name)
        self.step(model=name)

    def await_model(self, name):
        self.network.mend()
        expect(self.page.locator(".colophon")).to_contain_text(re.compile(f"{name}[:：]"))
        expect(self.page.locator("header [aria-busy=true]")).to_have_count(0)

    def switch_language(self):
        self.page.click("#language")
        self.step(language="en" if self.history[-1].get("language") == "zh" else "zh")

    def back(self):
        if len(self.history) > 1:
            self.history.pop()
            self.page.go_back()
            self.await_model(self.history[-1]["model"])

    def reload(self):
        self.network.mend()
        self.page.reload()
        self.await_model(self.history[-1]["model"])

    def spoil_the_network(self):
        fates = random.Random(self.random.random())
        self.network.fate = lambda request: fates.choice(["hold", "hold", "fail", None])

    def check(self):
        self.network.mend()
        page, expected = self.page, self.history[-1]
        state = {"tab": "translate", "model": "en-fr"} | address(page)
        if "pairs" in state:
            state["pairs"] = state["pairs"][0][1]
        assert {name: state.get(name) for name in [*FIELDS, *expected]} == dict.fromkeys(
            FIELDS
        ) | expected
        for name in FIELDS.keys() & expected.keys():
            assert page.input_value(FIELDS[name][1]) == expected[name]
        translator = bundled(state["model"])
        text = state.get("text", translator.config.examples[0].source)
        if state["tab"] != "compare":
            assert translation(page) == translator.translate(text)
        elif "yours" in state and translator.read(text).ids:
            loss = judge(translator, text, state["yours"]).mean_loss
            assert numbers(page, "[data-figure=mean-loss]") == rounded([loss], 3)


@pytest.mark.parametrize("seed", [1, 2])
def test_random_moves_lose_nothing_and_show_the_librarys_answer(visit, seed):
    visitor = Visitor(visit(open=["steps", "loss", "states", "side-by-side", "judge"]), seed)
    moves = [visitor.type, visitor.back, visitor.spoil_the_network] * 2
    moves += [visitor.type, visitor.open_tab, visitor.switch_model, visitor.switch_language]
    for _ in range(2):
        for move in visitor.random.sample([*moves, visitor.switch_model, visitor.reload], 12):
            move()
            if visitor.random.random() < 0.3:
                visitor.check()
        visitor.check()


def test_back_undoes_an_example_and_a_reload_keeps_the_last_key_and_the_theme(visit):
    page = visit()
    page.fill("#source", TEXT)
    page.locator(".example").nth(1).click()
    page.go_back()
    expect(page.locator("#source")).to_have_value(TEXT)
    page.click("#theme")
    page.evaluate(
        """() => {
          const source = document.querySelector("#source");
          for (const key of " It rains.") {
            source.value += key;
            source.dispatchEvent(new Event("input"));
          }
          location.reload();
          const end = performance.now() + 300;
          while (performance.now() < end);  // so the address is written after the reload has begun
          window.isOld = true;
        }"""
    )
    page.wait_for_function("!window.isOld")
    assert settle(page).input_value("#source") == f"{TEXT} It rains."
    assert page.evaluate("document.body.classList.contains('dark')")


def test_a_copied_link_has_no_query_and_a_broken_link_still_opens(visit, french):
    tail = "?__sign=SECRET#text=123&forced=5&grid=[]&pairs=[[1]]&tab=%22no%22&open=null&beam=99"
    page = visit({"permissions": ["clipboard-read", "clipboard-write"]}, tail)
    assert translation(page) == "123"
    page.fill("#source", "我累了。")
    page.click("#use-model")
    expect(page.locator("#translation")).to_have_text(bundled("zh-en").translate("我累了。"))
    page.get_by_text("Copy link").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert "SECRET" in page.url and "?" not in link and "zh-en" in link


def test_a_stale_answer_fades_takes_no_clicks_and_is_asked_for_again(visit, french):
    page = visit()
    fates = iter(["hold"])
    network = Network(page, lambda request: next(fates, None))
    page.evaluate(
        """text => {
          const source = document.querySelector("#source");
          source.value = text;
          source.dispatchEvent(new Event("input"));
          document.querySelector("button.bar").click();
        }""",
        TEXT,
    )
    expect(page.locator("#steps .answer")).to_have_css("opacity", "0.35")
    assert translation(page) == french.translate(TEXT)
    assert len(network.held) == 1 and "forced" not in address(page)
    network.mend()

    page.locator(".step").nth(3).locator("button").first.dblclick(delay=150)
    assert len(address(page)["forced"]) == 1
    assert page.locator(".step:has(em)").get_attribute("data-step") == "3"


def test_the_latest_choice_of_model_decides_and_typing_goes_on_meanwhile(visit):
    page = visit(text="")
    network = Network(page, lambda request: "fail" if request["view"] == "model" else None)
    page.select_option("[name=model]", "zh-en")
    expect(page.locator("#status")).to_contain_text("Trying again")
    page.click("#language")
    expect(page.locator("#status")).to_contain_text("正在重试")
    network.fate = lambda request: "hold" if request["view"] == "model" else None
    page.select_option("[name=model]", "en-fr-classic")
    page.locator("#source").press_sequentially("We si")
    network.mend()
    expect(page.locator(".colophon")).to_contain_text("en-fr-classic")
    page.keyboard.type("ng.")
    assert translation(page) == bundled("en-fr-classic").translate("We sing.")
    expect(page.locator("#status")).to_be_empty()

    keyboard = page.context.new_cdp_session(page)  # as Android's keyboards type a word
    page.fill("#source", "We ")
    keyboard.send(
        "Input.imeSetComposition", {"text": "run", "selectionStart": 3, "selectionEnd": 3}
    )
    assert translation(page) == bundled("en-fr-classic").translate("We run")


def test_what_is_typed_while_a_links_model_loads_is_kept(visit):
    page = visit()
    network = Network(page, lambda request: "hold" if request["view"] == "model" else None)
    page.evaluate("location.hash = 'model=en-fr-classic&text=Go.'")
    expect(page.locator("[name=model]")).to_have_value("en-fr-classic")
    page.fill("#source", TEXT)
    network.mend()
    assert translation(page) == bundled("en-fr-classic").translate(TEXT)
    assert address(page) == {"model": "en-fr-classic", "text": TEXT}


def test_a_hanging_hub_id_gives_way_to_the_next_whose_error_outlasts_the_language(visit, hub):
    page = visit()
    network = Network(page, lambda request: "hold" if "hangs" in request["model"] else None)
    page.get_by_text("From the Hub").click()
    for name in ("someone/hangs", "someone/absent"):
        page.fill("[name=hub]", name)
        page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("not on the Hub")
    network.mend()
    page.click("#language")
    expect(page.locator("#status")).to_contain_text("Hub 上没有这个仓库")
    assert settle(page).input_value("[name=model]") == "en-fr"


def test_compare_keeps_its_texts_and_the_models_that_were_chosen(visit):
    typed = {"otherText": "We sing well.", "yours": "Ma sœur chante.", "judged": "他在看书。"}
    page = visit(tab="compare", compare="sentences", open=["side-by-side", "judge"])
    for name, text in typed.items():
        page.fill(f"[name={name}]", text)
    page.select_option("[name=model]", "zh-en")
    settle(page).get_by_text("Two models").click()
    page.select_option("[name=rightModel]", "en-zh")
    page.get_by_text("Use my sentence").click()
    kept = typed | {"rightModel": "en-zh", "longText": typed["judged"]}
    assert {name: page.input_value(f"[name={name}]") for name in kept} == kept


def test_the_inspected_sentence_follows_the_caret_and_stays_in_view(visit, french):
    things = "bread milk tea rice fish soup cheese fruit water coffee sugar salt meat wine"
    page = visit(text="\n".join(f"We need more {thing}." for thing in things.split()))
    chosen = page.locator(".chosen-sentence")
    expect(chosen).to_be_in_viewport()
    page.click("#source", position={"x": 30, "y": 10})
    expect(chosen).to_have_text(french.translate("We need more bread."))
    for key in ("ArrowDown", "End", "ArrowLeft"):
        page.keyboard.press(key)
    page.keyboard.type(" today")
    expect(chosen).to_have_text(french.translate("We need more milk today."))
    expect(chosen).to_be_in_viewport()


def test_a_chinese_browser_opens_on_chinese_unless_the_link_names_a_model(visit):
    page = visit({"locale": "zh-CN"})
    assert page.input_value("[name=model]") == "zh-en"
    expect(page.get_by_role("link", name="9.7")).to_have_attribute("href", re.compile("zh.d2l.ai"))
    page.evaluate("location.hash = 'model=en-zh'")
    expect(page.locator("[name=model]")).to_have_value("en-zh")
