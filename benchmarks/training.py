"""Training, in real target tokens for each second of CPU time, on one thread."""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any

import torch

from benchmarks.architectures import OPTIONS, SMALL, untrained
from benchmarks.sentences import sentences
from benchmarks.timing import Row
from seq2seq import Trainer, Translator, sequence_mask
from seq2seq.checkpoint.config import Layers
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.fast.memory import keep_freed_memory
from seq2seq.text.padding import pad, shift_right
from seq2seq.training.device import half_precision

Step = Callable[[], int]  # takes a step, and gives its number of real target tokens

_CPU = torch.device("cpu")
_FIVE_MILLION = Layers(
    embed_size=256,
    num_hiddens=384,
    encoder_layers=2,
    decoder_layers=1,
    bidirectional=True,
    attention=True,
    tied_embeddings=True,
)


def throughput() -> Iterator[Row]:
    """A fresh 5M attention model on en-fr's tokens, beside two plainer ways to train it."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    keep_freed_memory(1024)  # as `seq2seq train` does
    for precision in ("auto", "fp32") if half_precision(_CPU) else ("fp32",):
        make = partial(_ours, parent=untrained(_FIVE_MILLION), precision=precision, dropout=0.05)
        steps = {"ours": make(), "plain": make(plain=True)}
        rates = _rates(steps | {"book": _book(untrained(_FIVE_MILLION))}, turns=10)
        yield Row(
            f"Training the 5M attention model, precision {precision}",
            f"{rates['ours']:,.0f}/s",
            f"{_against('autograd', rates, 'plain')}; {_against("the book's loop", rates, 'book')}",
        )
    torch.set_num_threads(threads)


def options() -> Iterator[Row]:
    """Each option at the size of the Train tab's models."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    small = partial(_ours, _pairs()[:1000], tokenizer="words", batch_size=64, precision="fp32")
    changes: dict[str, dict[str, Any]] = {
        name: {"layers": SMALL | OPTIONS[name]} for name in OPTIONS
    }
    changes["no teacher forcing"] = {"layers": SMALL, "teacher_forcing": 0}
    for name, change in changes.items():
        make = partial(small, **change)
        rates = _rates({"ours": make(), "plain": make(plain=True)}, turns=40)
        work = f"Training 64 units, {name}"
        yield Row(work, f"{rates['ours']:,.0f}/s", _against("autograd", rates, "plain"))
    torch.set_num_threads(threads)


def _against(name: str, rates: Mapping[str, float], other: str) -> str:
    return f"{name} {rates[other]:,.0f}/s: {rates['ours'] / rates[other]:.2f} times"


def _rates(steps: Mapping[str, Step], turns: int) -> dict[str, float]:
    """They take turns, so that a busy machine slows all alike. The first turn is not timed."""
    tokens, seconds = dict.fromkeys(steps, 0), dict.fromkeys(steps, 0.0)
    for step in steps.values():
        step()
    for _ in range(turns):
        for name, step in steps.items():
            start = time.process_time()
            tokens[name] += step()
            seconds[name] += time.process_time() - start
    return {name: tokens[name] / seconds[name] for name in steps}


@cache
def _pairs() -> list[Pair]:
    """Nine short sentences to each long one, with en-fr's translations."""
    sources = sentences("short", 1800) + sentences("long", 200)
    targets = Translator.from_pretrained("en-fr").translate(sources, beam_size=1)
    return list(zip(sources, targets, strict=True))


def _ours(pairs: list[Pair] | None = None, plain: bool = False, **settings: Any) -> Step:
    pairs = pairs or _pairs()
    trainer = Trainer(pairs, "small", valid=pairs[:1], **settings)
    if plain:
        trainer.learner.route = trainer.learner.model
    chosen = trainer.settings
    # In bfloat16 each gets other batches, or the second would find its kernels already compiled.
    seed = int(plain and trainer.learner.half is not None)
    order = trainer.examples.forever(chosen.batch_tokens, seed, chosen.batch_size)

    def step() -> int:
        batch = trainer.examples.batch(next(order), _CPU)
        trainer.learner.step([batch], 0)
        return batch.tokens

    return step


def _book(fresh: Checkpoint, batch_tokens: int = 1500) -> Step:
    """Shuffled batches of as many real tokens, all padded to one num_steps, in fp32."""
    net, codec, generator = fresh.model.train(), fresh.codec, random.Random(0)
    targets = [codec.target_ids(target) for _, target in _pairs()]
    num_steps = sorted(map(len, targets))[len(targets) * 95 // 100]
    source, _ = pad([codec.read(text)[1] for text, _ in _pairs()], codec.source.pad_id, num_steps)
    labels, valid_len = pad(targets, codec.target.pad_id, num_steps)
    size = int(batch_tokens / valid_len.float().mean())
    optimizer = torch.optim.Adam(net.parameters(), lr=0.004)

    def step() -> int:
        rows = generator.sample(range(len(labels)), size)
        optimizer.zero_grad()
        logits, _ = net(source[rows], shift_right(labels[rows], codec.target.bos_id))
        losses = torch.nn.functional.cross_entropy(
            logits.permute(0, 2, 1), labels[rows], reduction="none"
        )
        weights = sequence_mask(torch.ones_like(labels[rows]), valid_len[rows])
        (losses * weights).mean(dim=1).sum().backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimizer.step()
        return int(valid_len[rows].sum())

    return step
