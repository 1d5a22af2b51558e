"""From bytes to lines of text: a whole file in any usual encoding, or a stream in a stated one."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from seq2seq.corpus.archives import File, open_bytes, reading
from seq2seq.errors import CorpusError
from seq2seq.limits import MAX_TEXT_CHARACTERS

Say = Callable[[str], None]

# With every code page on offer, French in cp1252 is often taken for Central European text.
_GUESSED = "utf_16 utf_16_le utf_16_be utf_32 cp1252 gb18030 cp950 cp932 cp949"
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # bad bytes are decoded as surrogates


def read_text(file: File, encoding: str | None, say: Say) -> str:
    """The text, in which only \\n ends a line."""
    if not encoding and not _is_meant_as_utf8(file.content):
        from charset_normalizer import from_bytes

        if guess := from_bytes(file.content, cp_isolation=_GUESSED.split()).best():
            encoding = guess.encoding
            say(f"{file.name}: read as {encoding}. If its letters look wrong, pass --encoding.")
    with _decoder(io.BytesIO(file.content), encoding) as stream:
        try:
            text = stream.read()
        except UnicodeError as error:
            raise _not_text(file.name, encoding) from error
    if bad := _NOT_TEXT.search(text):
        raise _not_text(
            f"{file.name}, line {text.count('\n', 0, bad.start()) + 1}", encoding, bad[0]
        )
    # A lone carriage return ends a line only where nothing else does, as on an old Mac.
    ending = "\r+\n" if "\n" in text.rstrip() else "\r\n?"
    return re.sub(ending, "\n", text).replace("\ufeff", "")


def split_lines(text: str, name: str) -> list[str]:
    return list(_checked(text.removesuffix("\n").split("\n") if text else [], name))


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """In flat memory, and so in UTF-8 unless told otherwise."""
    with reading(path), open_bytes(path) as stream:
        yield from decode_lines(stream, str(path), encoding)


def decode_lines(stream: Any, name: str, encoding: str | None = None) -> Iterator[str]:
    """Each line of a binary stream as it arrives, without its ending."""
    with _decoder(stream, encoding) as text:
        raw = iter(lambda: text.readline(MAX_TEXT_CHARACTERS + 3), "")
        lines = (line.removesuffix("\n").removesuffix("\r").lstrip("\ufeff") for line in raw)
        try:
            for number, line in enumerate(_checked(lines, name), 1):
                if bad := _NOT_TEXT.search(line):
                    raise _not_text(f"{name}, line {number}", encoding, bad[0])
                yield line
        except UnicodeError as error:
            raise _not_text(name, encoding) from error


def _is_meant_as_utf8(content: bytes) -> bool:
    """It may have a few bad bytes. A guess would garble such a file, and some sound ones too."""
    text = content.decode(errors="ignore")
    bad_bytes = len(content) - len(text.encode())
    return not bad_bytes or bad_bytes < len(text) - len(text.encode("ascii", "ignore"))


def _decoder(stream: Any, encoding: str | None) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(stream, encoding or "utf-8", "surrogateescape", newline="\n")
    except LookupError:
        raise CorpusError(f"There is no encoding {encoding!r}; try utf-8 or gbk.") from None


def _checked(lines: Iterable[str], name: str) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_TEXT_CHARACTERS:
            raise CorpusError(
                f"{name}, line {number}: longer than the limit of "
                f"{MAX_TEXT_CHARACTERS:,} characters."
            )
        yield line.replace("\r", " ")


def _not_text(place: str, encoding: str | None, letter: str = "") -> CorpusError:
    remedy = "remove its NUL characters" if letter == "\0" else "save it as UTF-8"
    return CorpusError(
        f"{place}: not {(encoding or 'utf-8').upper().replace('_', '-')} text; "
        f"{remedy}, or name its encoding with --encoding."
    )
