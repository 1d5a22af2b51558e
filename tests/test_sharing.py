"""Figures, links to one view, embeds and the presenting mode, on the live page."""

import io
import re
from xml.etree import ElementTree

import httpx2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browsing import settle

FRAME = {"viewport": {"width": 900, "height": 600}}
LONG = "My aunt said that the old bridge near the station had been closed since last winter."


def choose(page, view, label):
    settle(page).locator(f"[data-view={view}] > .share > button").click()
    page.locator(f"#share-{view}").get_by_text(label).click()


def saved(page, view, kind):
    with page.expect_download() as download:
        choose(page, view, f"Save as {kind}")
    return download.value.path().read_bytes()


def words(picture):
    """Parsing also shows that the file is well formed."""
    found = ElementTree.fromstring(picture).findall(".//{*}text")
    return ["".join(text.itertext()) for text in found]


def copied(page, view, label):
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (self.copied = text) }")
    choose(page, view, label)
    page.keyboard.press("Escape")
    return page.evaluate("self.copied")


def test_every_panel_saves_as_plain_svg_with_its_title(visit):
    page = visit(text="The soup is cold.", yours="La soupe est froide.")
    panels = page.locator("details.panel").evaluate_all(
        "all => all.map(one => [one.id, one.closest('[role=tabpanel]').id.slice(4)])"
    )
    assert len(panels) >= 12
    for view, tab in panels:
        if tab == "train":
            continue  # it would start a run
        page.locator(f"[aria-controls=tab-{tab}]").click()
        if page.locator(f"#{view}").get_attribute("open") is None:
            page.locator(f"#{view} > summary").click()
        picture = saved(page, view, "SVG")
        assert words(picture)[0] == page.locator(f"#{view} > summary").text_content()
        assert len(words(picture)) > 12
        assert not re.search(rb"foreignObject|var\(|oklch|NaN|undefined|Save as", picture), view


def test_a_figure_holds_all_of_a_scrolled_view_and_its_caption(visit, french):
    page, trace = visit(FRAME, text=LONG), french.trace(LONG)
    scrolled = "document.querySelector('.viewport').scrollLeft"
    before = page.evaluate(scrolled)
    said = words(saved(page, "diagram", "SVG"))
    assert {token.lstrip("▁") for token in trace.source_tokens} <= set(said)
    assert {step.token.lstrip("▁") for step in trace.steps} <= set(said)
    assert f"en-fr translates “{LONG}”" in " ".join(said)
    assert page.evaluate(scrolled) == before > 0

    said = words(saved(page, "steps", "SVG"))
    assert {f"{step.probability:.1%}" for step in trace.steps} <= set(said)
    picture = Image.open(io.BytesIO(saved(page, "steps", "PNG")))
    assert picture.width == 1800 and len(picture.getcolors(10**6)) > 100


def test_typed_text_stays_text_in_a_figure(visit):
    text = "Stop </text><script>alert(1)</script> & \x08 go."
    picture = saved(visit(text=text), "steps", "SVG")
    assert b"<script" not in picture and "<script>alert(1)</script>" in " ".join(words(picture))


@pytest.mark.parametrize(
    ("view", "tab"), [("diagram", "translate"), ("sentence-masks", "translate"), ("loss", "masks")]
)
def test_a_link_shows_its_view_alone_within_the_frame(visit, server, view, tab):
    page = visit(FRAME, tail=f'?__sign=secret#tab={tab}&open=["{view}"]&text=We sing.')
    link, embed = copied(page, view, "Copy a link"), copied(page, view, "embed code")
    assert link.startswith(f"{server.url}#") and "secret" not in link
    assert f'src="{link.replace("&", "&amp;")}"' in embed and 'width="900" height="600"' in embed

    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("[data-view]:visible")).to_have_attribute("data-view", view)
    expect(settle(page).locator(".subject:visible")).to_contain_text("en-fr")
    expect(page.locator("header:visible, #source:visible")).to_have_count(0)
    page.wait_for_function(
        "(({scrollWidth: w, scrollHeight: h}) => w <= 900 && h <= 600)(document.documentElement)"
    )


def test_a_link_by_hand_finds_its_view_or_else_shows_the_whole_page(visit):
    page = visit(FRAME, tail="#only=padding")
    expect(page.locator("[data-run=masked]")).to_be_visible()
    page.evaluate("location.hash = 'only=nothing'")
    expect(page.locator("header")).to_be_visible()


def test_a_button_that_leads_out_of_a_view_alone_opens_the_whole_page(visit):
    page = visit(FRAME, only="loss")
    page.locator("#loss").get_by_role("button", name="Train").click()
    expect(page.locator("#train")).to_be_visible()
    expect(page.locator("header")).to_be_visible()


def test_a_view_alone_still_says_what_went_wrong(visit):
    page = visit(FRAME, only="steps", text="a" * 5001)
    expect(page.locator(".error:visible")).to_contain_text("5,000")


def test_presenting_enlarges_the_type_and_pointing_still_finds_its_unit(visit):
    page = visit({"viewport": {"width": 1440, "height": 900}}, tab="inside")
    heading = page.locator("#states h2")
    before = heading.bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    assert heading.bounding_box()["height"] > 1.3 * before
    assert page.evaluate("document.documentElement.scrollWidth") <= 1440
    strip = page.locator("#states canvas").first
    strip.hover()
    unit = int(re.search(r"unit (\d+)", page.locator(".readout").text_content())[1])
    assert unit == pytest.approx(int(strip.get_attribute("width")) / 2, abs=2)


@pytest.mark.parametrize("query", ["", "?view=manual"])  # the second is Gradio's own page
def test_a_link_previews_with_our_title_and_picture(server, query):
    proxy = {"x-forwarded-host": "lens.example", "x-forwarded-proto": "https"}
    with httpx2.Client(base_url=server.url, trust_env=False) as client:
        page, picture = client.get(query, headers=proxy).text, client.get("preview.png").content
    tags = re.findall(r'<meta\s+(?:property|name)="((?:og|twitter):\w+)"\s+content="(.*?)"', page)
    assert len(tags) == len(dict(tags)) and "gradio" not in str(tags).lower()
    assert dict(tags)["og:title"] == "Seq2Seq Lens"
    assert dict(tags)["og:image"] == "https://lens.example/preview.png"
    assert Image.open(io.BytesIO(picture)).size == (1200, 630)
