"""Lines of UTF-8 text from a file, plain or compressed."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from seq2seq.errors import CorpusError
from seq2seq.limits import MAX_TEXT_CHARACTERS


def read_lines(path: Path) -> Iterator[str]:
    try:
        with open_bytes(path) as stream:
            yield from decode_lines(stream, str(path))
    except (OSError, EOFError, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it is cut off or damaged ({error})"
        raise CorpusError(f"Cannot read {path}: {cause}.") from error


def decode_lines(stream: Any, name: str) -> Iterator[str]:
    """Each line of a binary stream, without its ending."""
    # Bad bytes become surrogates, so that the error can name their line.
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
    for number, raw in enumerate(iter(lambda: text.readline(MAX_TEXT_CHARACTERS + 1), ""), 1):
        line = raw.removesuffix("\n")
        if len(line) > MAX_TEXT_CHARACTERS:
            raise CorpusError(
                f"{name}, line {number}: longer than the limit of "
                f"{MAX_TEXT_CHARACTERS:,} characters."
            )
        try:
            line.replace("\0", "\udc00").encode()  # NUL is valid UTF-8, but it means UTF-16
        except UnicodeEncodeError:
            raise CorpusError(f"{name}, line {number}: not UTF-8; save it as UTF-8.") from None
        yield line


def open_bytes(path: Path) -> IO[bytes] | io.BufferedIOBase:
    suffix = path.suffix.lower()
    if suffix == ".gz":
        return gzip.open(path)
    if suffix == ".xz":
        return lzma.open(path)
    if suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            # manythings.org adds _about.txt, and macOS a __MACOSX folder.
            names = [
                name
                for name in archive.namelist()
                if not name.endswith("/") and not Path(name).name.startswith(("_", "."))
            ]
            if len(names) != 1:
                raise CorpusError(f"{path} must hold one file of sentences, not {len(names)}.")
            return archive.open(names[0])
    return path.open("rb")
