"""What the page is told once, as it starts. `views/page/setup.js` describes each part."""

from typing import Any

from seq2seq import limits
from seq2seq.checkpoint.config import Config
from seq2seq.checkpoint.locate import BUNDLED, bundled_names
from seq2seq.ui.shelf import Shelf
from seq2seq.ui.training import CATALOGUE


def page_setup(shelf: Shelf, owner_chose: bool) -> dict[str, Any]:
    bundled = {
        name: Config.model_validate_json((BUNDLED / name / "config.json").read_bytes()).languages
        for name in bundled_names()
    }
    return {
        "models": [
            {"name": name, "bundled": name in bundled, "languages": bundled.get(name, ())}
            for name in shelf.names
        ],
        "ownerChose": owner_chose,
        "playground": CATALOGUE,
        "limits": limits.for_the_page(),
    }
