"""Where the bundled models are, and which folder on this machine a name means."""

import os
from pathlib import Path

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
