"""From a model's name to its folder."""

import os
from pathlib import Path

from seq2seq.checkpoint import BUNDLED, bundled_names
from seq2seq.errors import CheckpointError


def locate(name: str | os.PathLike[str]) -> Path:
    """A bundled name comes first, then a folder, then a Hub id."""
    if isinstance(name, str) and name in bundled_names():
        return BUNDLED / name
    if name and os.path.isdir(os.path.expanduser(name)):
        return Path(name).expanduser()
    if isinstance(name, str) and name.count("/") >= 1:
        from seq2seq.hub import download  # imported late: a local model needs no HTTP client

        if not name.startswith((".", "/", "~")):
            return download.fetch(name)
    raise CheckpointError(
        f"There is no model {str(name)!r}: give a bundled name ({', '.join(bundled_names())}), "
        "a checkpoint folder, or a Hub id such as user/repo."
    )
