"""An HTML document that carries its modules, styles, strings and data, and fetches nothing."""

import json
import zlib
from base64 import b64encode
from functools import cache
from typing import Any

from pydantic_core import to_json

from seq2seq.views import bundle

# Packed text is a quarter of the size, and base64 has no character that means anything in HTML.
_TEMPLATE = """<!doctype html>
<html class="standalone"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{head}</head><body><div class="lens"></div>
<noscript>This page needs JavaScript.</noscript>
<script type="module">
const unpack = (packed) => {{
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream('deflate'))).text();
}};
const [code, data] = await Promise.all(['{code}', '{data}'].map(unpack));
const program = await import(URL.createObjectURL(new Blob([code], {{ type: 'text/javascript' }})));
document.head.appendChild(document.createElement('style')).textContent = program.styles;
program.start(document.querySelector('.lens'), {{ strings: program.strings, ...JSON.parse(data) }});
</script></body></html>
"""


def document(entry: str, data: dict[str, Any], head: str = "") -> str:
    """Calls `start(root, {strings, ...data})` in the module `entry`. `head` is trusted markup."""
    packed = _pack(to_json(data, inf_nan_mode="null"))
    return _TEMPLATE.format(head=head, code=_program(entry), data=packed)


@cache
def _program(entry: str) -> str:
    source = (
        f"export const styles = {json.dumps(bundle.styles())};\n"
        f"export const strings = {json.dumps(bundle.strings(), ensure_ascii=False)};\n"
        f"export const {{ start }} = await {bundle.module_promise(entry)};"
    )
    return _pack(source.encode())


def _pack(content: bytes) -> str:
    return b64encode(zlib.compress(content)).decode()
