"""Makes every picture in this folder from the running page: python -m docs.images.make [NAME...]

The page's first choice of font is Inter, so install that first.
"""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, FloatRect, Page

from benchmarks.harness import chromium, serve

FOLDER = Path(__file__).parent
CELL = {"side": "decoder", "layer": 0, "step": 1, "backward": False}
CLASSIC = {"model": "en-fr-classic"}

# Each picture's link, and the part of the page that it shows. A .gif plays the diagram.
PICTURES: dict[str, tuple[dict[str, object], str]] = {
    "diagram.gif": ({"model": "en-fr"}, "#sentence-area .card, #diagram"),
    "diagram-zh.gif": ({"model": "zh-en", "language": "zh"}, "#sentence-area .card, #diagram"),
    "translate.png": ({"model": "en-fr"}, "header, #sentence-masks"),
    "translate-zh.png": ({"model": "zh-en", "language": "zh"}, "header, #sentence-masks"),
    "teacher-forcing.png": (CLASSIC | {"diagram": {"training": True, "mistake": True}}, "#diagram"),
    "cell.png": (CLASSIC | {"diagram": {"cell": CELL}}, "#diagram"),
    "sequence-mask.png": ({"tab": "masks", "open": ["grid"]}, "#grid"),
    "loss.png": ({"tab": "masks", "open": ["loss"]}, "#loss"),
    "padding.png": (CLASSIC | {"tab": "masks", "open": ["padding"]}, "#padding"),
}
for _name in ("sequence-mask", "loss", "padding"):
    _link, _part = PICTURES[f"{_name}.png"]
    PICTURES[f"{_name}-zh.png"] = ({"model": "en-fr", "language": "zh"} | _link, _part)

# How long the animation stays on each kind of stage, in ms. It skips the kinds that are not here.
HOLDS = {"whole": 2500, "read": 280, "layer": 280, "context": 1500, "choose": 1500, "step": 350}
STEP_MS, FILMED_EVERY_MS, FRAME_MS = 1050, 105, 70  # a decoder step's motion, played a bit faster
MARGIN = 10

_SEEK = """(position) => {
  const scrubber = document.querySelector("#diagram .player input");
  scrubber.value = position;
  scrubber.dispatchEvent(new Event("input"));
  for (const motion of document.getAnimations()) motion.pause();
  return document.querySelector("#diagram").dataset.stage;
}"""
_WIND = "(time) => document.getAnimations().forEach((motion) => (motion.currentTime = time))"


def main(names: list[str]) -> None:
    with chromium() as browser, serve() as server:
        for name in names or PICTURES:
            state, selector = PICTURES[name]
            with _open(browser, server.url, state) as page:
                area = _area(page, selector)
                if name.endswith(".gif"):
                    _save_film(list(_film(page, area)), FOLDER / name)
                else:
                    _palette(_photo(page, area)).save(FOLDER / name, optimize=True)
            print(f"{name}: {(FOLDER / name).stat().st_size // 1000} kB")


def _open(browser: Browser, url: str, state: dict[str, object]) -> Page:
    page = browser.new_page(viewport={"width": 1260, "height": 2000}, color_scheme="light")
    page.goto(f"{url}#{urlencode({name: json.dumps(value) for name, value in state.items()})}")
    page.wait_for_function(
        "document.querySelector('#source') && !document.querySelector('[aria-busy=true]')"
    )
    return page


def _area(page: Page, selector: str) -> FloatRect:
    """From the first element that the selector finds, down to the last."""
    found = page.locator(selector)
    first, last = found.first.bounding_box(), found.last.bounding_box()
    assert first and last, f"{selector} is not on the page"
    return {
        "x": first["x"] - MARGIN,
        "y": first["y"] - MARGIN / 2,
        "width": first["width"] + 2 * MARGIN,
        "height": last["y"] + last["height"] - first["y"] + MARGIN,
    }


def _photo(page: Page, area: FloatRect) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(clip=area))).convert("RGB")


def _film(page: Page, area: FloatRect) -> Iterator[tuple[Image.Image, int]]:
    """Frames and their durations. The motion is wound by hand, so a slow machine gives the same."""
    last = int(page.locator("#diagram .player input").get_attribute("max") or 0)
    for position in range(last + 1):
        kind = page.evaluate(_SEEK, position)
        for time in range(0, STEP_MS if kind == "step" else 0, FILMED_EVERY_MS):
            page.evaluate(_WIND, time)
            yield _photo(page, area), FRAME_MS
        page.evaluate("document.getAnimations().forEach((motion) => motion.finish())")
        if kind in HOLDS:
            yield _photo(page, area), HOLDS[kind]


def _palette(image: Image.Image) -> Image.Image:
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4, dither=Image.Dither.NONE)


def _in_colours(image: Image.Image, palette: np.ndarray) -> Image.Image:
    """Pillow's own matching is too coarse to tell the two halves' pale grounds apart."""
    packed = np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
    used, places = np.unique(packed, return_inverse=True)
    colours = used[:, None].view(np.uint8)[:, None, :3]
    nearest = np.square(colours - palette).sum(axis=2).argmin(axis=1)
    indexed = Image.fromarray(nearest.astype(np.uint8)[places])
    indexed.putpalette(palette.flatten().tolist())
    return indexed


def _save_film(frames: list[tuple[Image.Image, int]], path: Path) -> None:
    """With one palette, a frame stores only the pixels that have changed."""
    images, durations = zip(*frames, strict=True)
    width, height = images[0].size
    samples = Image.new("RGB", (width, 3 * height))
    for row, image in enumerate((images[0], images[3], images[-1])):
        samples.paste(image, (0, row * height))
    palette = np.array(_palette(samples).getpalette()).reshape(-1, 3)
    first, *rest = (_in_colours(image, palette) for image in images)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
