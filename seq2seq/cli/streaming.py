"""One translated line for each line of a file or a pipe, in flat memory."""

import gc
import queue
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from seq2seq.cli.output import say, show
from seq2seq.corpus.archives import is_archive, the_only, unpack
from seq2seq.corpus.lines import decode_lines, read_lines, read_text, split_lines
from seq2seq.fast.memory import keep_freed_memory
from seq2seq.translator import Translator

_CHUNK_LINES = 2048  # enough to sort into batches of like length
_CHUNK_CHARACTERS = 400_000
_WHOLE_FILE_BYTES = 5_000_000  # a guess at the encoding needs the whole file in memory


def lines_of(file: Path | None, encoding: str | None) -> Iterator[str]:
    if not file or str(file) == "-":
        # Its own file object: Python aborts at exit if a thread still holds sys.stdin's lock.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            yield from decode_lines(stream, "stdin", encoding)
    elif is_archive(file) or (file.is_file() and file.stat().st_size <= _WHOLE_FILE_BYTES):
        whole = the_only(unpack(file), file)
        yield from split_lines(read_text(whole, encoding, say), whole.name)
    else:
        yield from read_lines(file, encoding)


def translate_stream(translator: Translator, lines: Iterable[str], beam_size: int | None) -> None:
    """Shows each translation, and says each note with its line number."""
    keep_freed_memory()
    gc.freeze()  # else each full collection walks all of torch
    beam_size = translator.beam_size(beam_size)
    number = 0
    for chunk in _chunks(lines):
        results = translator.translate_in_detail(chunk, beam_size)
        show("\n".join(result.text for result in results))
        for result in results:
            number += 1
            for note in (note for sentence in result.sentences for note in sentence.notes):
                if note.is_warning:
                    say(f"Line {number}: {note.message}")


def _chunks(lines: Iterable[str]) -> Iterator[list[str]]:
    """The lines that have arrived so far: a file fills whole chunks, and a typist never waits."""
    arrived: queue.Queue[str | Exception | None] = queue.Queue(_CHUNK_LINES)

    def read() -> None:
        try:
            for line in lines:
                arrived.put(line)
            arrived.put(None)
        except Exception as error:  # raised again below, after the lines before it
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    chunk: list[str] = []
    size = 0
    while isinstance(item := arrived.get(), str):
        chunk.append(item)
        size += len(item)
        if arrived.empty() or len(chunk) == _CHUNK_LINES or size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
    if item:
        raise item
