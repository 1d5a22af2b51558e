"""Downloads, kept in a cache, and the files inside them."""

import bz2
import gzip
import hashlib
import io
import shutil
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from typing import TypeVar
from urllib.request import urlopen

from seq2seq.checkpoint.files import PARTIAL_SUFFIX
from seq2seq.errors import CorpusError

Row = TypeVar("Row")
_UNPACK: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.decompress, ".bz2": bz2.decompress}


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


Files = Iterable[File]


@dataclass(frozen=True)
class Remote:
    """A public file, or the members of a .zip, .tar.gz or .deb whose paths match a pattern."""

    address: str
    members: str = ""

    def files(self, cache: Path) -> Iterator[File]:
        path = download(self.address, cache)
        if not self.members:
            yield File(path.name, _UNPACK.get(path.suffix, bytes)(path.read_bytes()))
        elif path.suffix == ".zip":
            with zipfile.ZipFile(path) as zipped:
                yield from (File(name, zipped.read(name)) for name in self._pick(zipped.namelist()))
        else:
            packed = _debian_data(path) if path.suffix == ".deb" else path.open("rb")
            with packed, tarfile.open(fileobj=packed) as tar:
                for name in self._pick(tar.getnames()):
                    if member := tar.extractfile(name):
                        yield File(name, member.read())

    def _pick(self, names: list[str]) -> list[str]:
        # Archives made on macOS hold a hidden twin of each file.
        shown = (name for name in names if not PurePosixPath(name).name.startswith("."))
        found = sorted(name for name in shown if fnmatchcase(name, self.members))
        if not found:
            raise CorpusError(f"{self.address} holds nothing named {self.members}.")
        return found


class Source[Row]:
    """A parser, and the remote files behind each of its arguments."""

    def __init__(self, parse: Callable[..., Iterable[Row]], *remotes: Remote) -> None:
        self.parse = parse
        self.remotes = remotes

    def rows(self, data: Path) -> list[Row]:
        files = (remote.files(data / "downloads") for remote in self.remotes)
        try:
            rows = list(self.parse(*files))
        except (LookupError, ValueError) as error:
            address = self.remotes[0].address
            raise CorpusError(f"{address} is not laid out as expected: {error!r}.") from error
        if not rows:
            raise CorpusError(f"Found no text in {self.remotes[0].address}.")
        return rows


def download(address: str, cache: Path) -> Path:
    # Many addresses end alike, in train.csv or HEAD.zip.
    digest = hashlib.sha1(address.encode()).hexdigest()[:8]
    path = cache / f"{digest}-{PurePosixPath(address).name}"
    if not path.exists():
        partial = path.with_name(path.name + PARTIAL_SUFFIX)
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with urlopen(address, timeout=60) as response, partial.open("wb") as file:
                shutil.copyfileobj(response, file)
                # Reading in blocks ends without an error when the server hangs up early.
                if file.tell() < int(response.headers.get("Content-Length", 0)):
                    raise ConnectionError("it was cut off")
        except (OSError, HTTPException) as error:
            raise CorpusError(f"Cannot download {address} to {path}: {error}.") from error
        partial.replace(path)
    return path


def _debian_data(path: Path) -> io.BytesIO:
    """A package is an `ar` archive: 8 bytes, then each member after a header of 60."""
    with path.open("rb") as package:
        package.seek(8)
        while True:
            header = package.read(60)
            size = int(header[48:58])
            content = package.read(size + size % 2)
            if header.startswith(b"data.tar"):
                return io.BytesIO(content[:size])
