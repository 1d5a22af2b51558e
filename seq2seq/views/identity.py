"""How the page names itself: in a browser's tab, and in the preview of a shared link."""

from html import escape
from urllib.parse import quote

from seq2seq.views.bundle import FOLDER

TITLE = "Seq2Seq Lens"
DESCRIPTION = "See how a real GRU encoder-decoder translates: every step, probability and mask."
ICON = FOLDER / "page" / "icon.svg"
PICTURE = FOLDER / "page" / "preview.png"


def page_head() -> str:
    icon = f"data:image/svg+xml,{quote(ICON.read_bytes())}"
    return f'<title>{TITLE}</title><link rel="icon" href="{icon}">'


def preview_tags(picture: str | None = None) -> str:
    """`picture` is the full address of `PICTURE`, which a file that may be moved cannot know."""
    tags = {
        "og:type": "website",
        "og:title": TITLE,
        "og:description": DESCRIPTION,
        "og:image": picture,
        "twitter:card": "summary_large_image" if picture else "summary",
        "description": DESCRIPTION,
    }
    return "".join(_meta(name, text) for name, text in tags.items() if text)


def _meta(name: str, text: str) -> str:
    kind = "property" if name.startswith("og:") else "name"
    return f'<meta {kind}="{name}" content="{escape(text)}">'
