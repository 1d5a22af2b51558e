"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from collections.abc import Mapping
from pathlib import Path

from seq2seq.errors import CheckpointError

PARTIAL_SUFFIX = ".partial"


def write_whole(folder: Path, files: Mapping[str, bytes]) -> None:
    """Puts every file on disk under another name first, then renames them, in order."""
    staged = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            staged.append(folder / (name + PARTIAL_SUFFIX))
            with staged[-1].open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for name, path in zip(files, staged, strict=True):
            path.replace(folder / name)
    except OSError as error:
        for path in staged:
            if path.exists():
                path.unlink()
        raise CheckpointError(f"Cannot write to {folder}: {error.strerror}.") from error
