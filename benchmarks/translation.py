"""The library and the command: alone, against the peer, and with each architecture."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import psutil
import torch

from benchmarks.architectures import OPTIONS, SMALL, untrained
from benchmarks.harness import ROOT
from benchmarks.sentences import FILE_LINES, sentences
from benchmarks.timing import Row, best_seconds, median_ms, seconds
from seq2seq import Translator
from seq2seq.checkpoint.config import Layers

COMMAND = (sys.executable, "-m", "seq2seq")
_ROUNDS = 3  # ours and the peer take turns, and each keeps its best round

Translate = Callable[[Sequence[str], int], object]
Measure = Callable[[Translate], float]


def against_the_peer() -> Iterator[Row]:
    # A process each: in one, the two OpenMP teams slow each other.
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as peer:
        yield from _compare({"ours": ours, "peer": peer})


def _compare(systems: Mapping[str, Executor]) -> Iterator[Row]:
    for kind, count in FILE_LINES.items():
        lines = sentences(kind, count)
        for beam_size, name in ((1, "greedy"), (4, "beam 4")):
            ours, theirs = _best(systems, partial(_one_by_one, lines[:20], beam_size))
            reference = f"peer {theirs:.0f} ms: {theirs / ours:.1f} times"
            yield Row(f"One {kind} sentence, {name}", f"{ours:.1f} ms", reference)
        ours, theirs = _best(systems, partial(_all_at_once, lines))
        rate = count / theirs
        reference = f"peer {rate:.0f}/s: {theirs / ours:.1f} times"
        yield Row(f"{count:,} {kind} sentences, library", f"{count / ours:.0f}/s", reference)
        took, peak = _through_the_command(sentences(kind, 10 * count))
        yield Row(
            f"{10 * count:,} {kind} lines, command, start-up included",
            f"{10 * count / took:.0f}/s, {peak:.0f} MB",
            f"{10 * count / took / rate:.1f} times",
        )


def alone() -> Iterator[Row]:
    run = partial(subprocess.run, cwd=ROOT, capture_output=True, check=True)
    yield Row("`seq2seq --help`", f"{median_ms(run, [[*COMMAND, '--help']] * 5):.0f} ms")
    for count in (2000, 20_000):
        took, peak = _through_the_command(sentences("short", count))
        yield Row(f"Growth: {count:,} lines through the command", f"{took:.1f} s, {peak:.0f} MB")
    translator = Translator.from_pretrained("en-fr")
    for size in (5000, 50_000):
        text = " ".join(sentences("long", 500))[:size]
        took = median_ms(translator.translate, [text] * 3)
        yield Row(f"Growth: one text of {size:,} characters", f"{took:.0f} ms")
    for kind, count in FILE_LINES.items():
        took = best_seconds(partial(translator.translate, sentences(kind, count)))
        yield Row(f"{count:,} {kind} sentences, library, default beam", f"{count / took:.0f}/s")


def each_architecture() -> Iterator[Row]:
    """Untrained models of 320 units. None may stop early, so each takes the same steps."""
    for name, change in OPTIONS.items():
        layers = Layers.model_validate(SMALL | {"embed_size": 128, "num_hiddens": 320} | change)
        translator = Translator(untrained(layers))
        translator.model.decoder.dense.bias.data[translator.codec.target.eos_id] = -100
        rows = [translator.read(line).ids for line in sentences("short", 600)]
        search = partial(translator.search, beam_size=1)
        one = median_ms(search, [[row] for row in rows[:20]])
        few, many = (seconds(partial(search, rows[:count])) for count in (60, 600))
        growth = f"60 sentences {few:.2f} s; 600 sentences {many:.1f} s"
        yield Row(f"One sentence to the length limit, {name}", f"{one:.1f} ms", growth)


def _best(systems: Mapping[str, Executor], measure: Measure) -> list[float]:
    rounds = [
        [process.submit(_measure, name, measure).result() for name, process in systems.items()]
        for _ in range(_ROUNDS)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def _measure(name: str, measure: Measure) -> float:
    return measure(_load(name))


@cache
def _load(name: str) -> Translate:
    if name == "ours":
        return Translator.from_pretrained("en-fr").translate
    from recipes.checks.peer import Peer

    return Peer(torch.get_num_threads()).translate


def _one_by_one(lines: list[str], beam_size: int, translate: Translate) -> float:
    return median_ms(lambda line: translate([line], beam_size), lines)


def _all_at_once(lines: list[str], translate: Translate) -> float:
    return seconds(lambda: translate(lines, 1))


def _through_the_command(lines: list[str]) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    peak = 0
    with tempfile.TemporaryDirectory() as scratch, Path(os.devnull).open("wb") as nowhere:
        path = Path(scratch, "lines.txt")
        path.write_text("\n".join(lines), encoding="utf-8")

        def run() -> None:
            nonlocal peak
            arguments = [*COMMAND, "translate", "--beam-size", "1", str(path)]
            process = psutil.Popen(arguments, cwd=ROOT, stdout=nowhere)
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.05)
            if process.returncode:
                raise RuntimeError("seq2seq translate failed.")

        return seconds(run), peak / 1e6
