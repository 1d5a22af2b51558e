"""From a model's name to its folder."""

import os
from pathlib import Path

from seq2seq.errors import CheckpointError

DEFAULT_MODEL = "en-fr"
PACKAGE = Path(__file__).parents[1]
# A wheel packs checkpoints/ and requirements.txt inside the package; a checkout has them beside it.
PROJECT_FILES = PACKAGE if (PACKAGE / "checkpoints").is_dir() else PACKAGE.parent
BUNDLED = PROJECT_FILES / "checkpoints"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob("*/config.json"))


def local_folder(name: str | os.PathLike[str]) -> Path | None:
    """The bundled model of this name, or else this folder, if there is one."""
    if isinstance(name, str) and name in bundled_names():
        return BUNDLED / name
    # Unlike pathlib, os.path answers for a name that is too long or has an unknown ~user.
    path = os.path.expanduser(name)  # noqa: PTH111
    return Path(path) if os.path.isdir(path) else None  # noqa: PTH112


def locate(name: str | os.PathLike[str]) -> Path:
    """A bundled name comes first, then a folder, then a Hub id."""
    if folder := local_folder(name):
        return folder
    if isinstance(name, str) and "/" in name and not name.startswith((".", "/", "~")):
        from seq2seq.hub.download import fetch  # a local model needs no HTTP client

        return fetch(name)
    raise CheckpointError(
        f"There is no model {str(name)!r}: give a bundled name ({', '.join(bundled_names())}), "
        "a checkpoint folder, or a Hub id such as user/repo."
    )
