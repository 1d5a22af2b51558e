"""Makes the picture that a shared link shows: python -m docs.images.preview"""

import io

from PIL import Image

from benchmarks.harness import chromium, serve
from seq2seq.views.identity import PICTURE

_ONLY_THE_MACHINE = """
nav, header .controls, .tagline, .examples, .share, .tools, .panel, .colophon, .api, .legend
  { display: none !important }
header { padding: 4px 0 12px !important; border: 0 !important }
h1 { font-size: 36px !important }
"""

if __name__ == "__main__":
    with chromium() as browser, serve() as server:
        page = browser.new_page(viewport={"width": 1200, "height": 630}, color_scheme="light")
        page.goto(f"{server.url}#model=en-fr&language=en")
        page.wait_for_selector(".machine")
        page.add_style_tag(content=_ONLY_THE_MACHINE)
        photo = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    photo.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4).save(PICTURE, optimize=True)
