"""The bytes of a file, whether it is plain, compressed or inside an archive."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from seq2seq.errors import CorpusError

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_TAR = re.compile(r"\.(tar(\.\w+)?|tgz|tbz2?|txz)$", re.IGNORECASE)
# manythings.org adds _about.txt, macOS adds ._ files, and OPUS adds the rest.
_PAPERWORK = re.compile(r"[_.].*|(readme|licen[cs]e|copying|citation)\b.*|.*\.(ids|xml)", re.I)
_DAMAGE = (OSError, EOFError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    name: str  # as messages show it
    content: bytes

    @property
    def suffix(self) -> str:
        """That of the uncompressed file: `.tsv` for `A.TSV.GZ`."""
        path = PurePath(self.name.lower())
        return (PurePath(path.stem) if path.suffix in _OPENERS else path).suffix


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a failure to read `path` into one plain sentence."""
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is cut off, damaged or misnamed"
        raise CorpusError(f"Cannot read {path}: {cause}.") from error


def open_bytes(path: Path) -> Any:
    return _OPENERS.get(path.suffix.lower(), open)(path, "rb")


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or bool(_TAR.search(path.name))


def unpack(path: Path) -> list[File]:
    """The file itself or, for an archive, what it holds besides its paperwork."""
    with reading(path):
        if not is_archive(path):
            with open_bytes(path) as stream:
                return [File(str(path), stream.read())]
        members = _tar_members(path) if _TAR.search(path.name) else _zip_members(path)
        return [File(f"{path}/{name}", content) for name, content in sorted(members)]


def the_only(files: list[File], path: Path) -> File:
    if len(files) != 1:
        names = ", ".join(PurePath(file.name).name for file in files[:5]) or "it is empty"
        raise CorpusError(
            f"{path} must hold one file of sentences, not {len(files)} ({names}); "
            "unpack it and name the file to read."
        )
    return files[0]


def _zip_members(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if not member.is_dir() and _is_data(member.filename):
                try:
                    yield member.filename, archive.read(member)
                except RuntimeError as error:  # a password, or a compression that Python lacks
                    raise CorpusError(f"Cannot open {path}; unpack it first.") from error


def _tar_members(path: Path) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and _is_data(member.name) and (held := archive.extractfile(member)):
                yield member.name, held.read()


def _is_data(name: str) -> bool:
    return not _PAPERWORK.fullmatch(PurePath(name).name)
