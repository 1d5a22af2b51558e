"""From a model's name to its folder, wherever the model is."""

import os
from pathlib import Path

from seq2seq.checkpoint.locate import bundled_names, local_folder
from seq2seq.errors import CheckpointError


def find_model(name: str | os.PathLike[str]) -> Path:
    """A bundled name comes first, then a folder, then a Hub id or address."""
    if folder := local_folder(name):
        return folder
    if isinstance(name, str) and "/" in name and not name.startswith((".", "/", "~")):
        from seq2seq.hub.download import fetch  # a local model needs no HTTP client

        return fetch(name)
    raise CheckpointError(
        f"There is no model {str(name)!r}: give a bundled name ({', '.join(bundled_names())}), "
        "a checkpoint folder, or a Hub id such as user/repo."
    )
