"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from seq2seq.errors import CheckpointError

PARTIAL_SUFFIX = ".partial"


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Turns the system's refusals into one plain sentence."""
    try:
        yield
    except OSError as error:
        raise CheckpointError(f"Cannot write to {folder}: {error.strerror}.") from error


def write_whole(folder: Path, files: Mapping[str, bytes]) -> None:
    """Puts every file on disk under another name first, then renames them, in order."""
    staged = {name: folder / (name + PARTIAL_SUFFIX) for name in files}
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for name, path in staged.items():
                with path.open("wb") as file:
                    file.write(files[name])
                    file.flush()
                    os.fsync(file.fileno())
            for name, path in staged.items():
                path.replace(folder / name)
        finally:
            for path in staged.values():
                path.unlink(missing_ok=True)
