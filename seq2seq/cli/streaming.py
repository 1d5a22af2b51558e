"""One translated line for each line of a file or a pipe, in flat memory."""

import gc
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from seq2seq.corpus.lines import decode_lines, read_lines
from seq2seq.fast.memory import keep_freed_memory
from seq2seq.translator import Translator

_CHUNK_LINES = 2048  # enough to sort into batches of like length
_CHUNK_CHARACTERS = 400_000


def translate_stream(
    translator: Translator, file: Path | None, beam_size: int | None, say: Callable[[str], None]
) -> None:
    """Writes UTF-8 to stdout, and notes with their line numbers through `say`."""
    keep_freed_memory()
    gc.freeze()  # else each full collection walks all of torch
    beam_size = translator.beam_size(beam_size)
    if file and str(file) != "-":
        lines = read_lines(file)
    else:
        # Its own file object: Python aborts at exit if a thread still holds sys.stdin's lock.
        lines = decode_lines(open(sys.stdin.fileno(), "rb", closefd=False), "stdin")  # noqa: SIM115
    number = 0
    for chunk in _chunks(lines):
        results = translator.translate_in_detail(chunk, beam_size)
        sys.stdout.buffer.write("".join(result.text + "\n" for result in results).encode())
        sys.stdout.buffer.flush()
        for result in results:
            number += 1
            for note in (note for sentence in result.sentences for note in sentence.notes):
                if note.kind != "stand_in":
                    say(f"Line {number}: {note.message}")


def _chunks(lines: Iterator[str]) -> Iterator[list[str]]:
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
