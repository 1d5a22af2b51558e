"""Escapes such as `&apos;`, which the Moses tokenizer and web pages leave in a corpus."""

import html
import re
from html.entities import html5

_ESCAPE = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w+);")
# Moses also cuts words apart: `don &apos;t`, `l&apos; eau`, `well @-@ known`.
_CUT = re.compile(
    r" (?=&apos;(?:s|t|m|d|re|ve|ll)\b)|\b((?:[cdjlmnst]|\w*qu|aujourd)&apos;) ", re.IGNORECASE
)


def unescape(text: str) -> str:
    if "&" in text:
        text = _ESCAPE.sub(_character, _CUT.sub(r"\1", text)).strip()
    return text.replace(" @-@ ", "-")


def _character(escape: re.Match[str]) -> str:
    known = escape[1].startswith("#") or f"{escape[1]};" in html5
    return html.unescape(escape[0]) if known else escape[0]
