"""Our training step against a loop written as the book's is."""

import random
from collections.abc import Iterator
from itertools import islice

import torch

from benchmarks.sentences import sentences
from benchmarks.timing import Row, seconds
from seq2seq import Translator, sequence_mask
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.fast.memory import keep_freed_memory
from seq2seq.text.padding import pad, shift_right
from seq2seq.training.batches import Examples
from seq2seq.training.learner import Learner
from seq2seq.training.settings import Settings

_STEPS = 20
_CPU = torch.device("cpu")


def throughput() -> Iterator[Row]:
    """The `small` preset's layers on en-fr's tokens; nine short sentences to each long one."""
    french, settings = Translator.from_pretrained("en-fr"), Settings()
    sources = sentences("short", 3600) + sentences("long", 400)
    pairs = list(zip(sources, french.translate(sources, beam_size=1), strict=True))
    examples = Examples(pairs, french.codec, settings.max_tokens)
    architecture = french.config.architecture.model_copy(update=settings.layers.model_dump())

    book = _book_rate(
        Checkpoint(french.config, architecture.build(), french.codec), examples, settings
    )
    keep_freed_memory(1024)  # as `seq2seq train` does
    for precision in ("auto", "fp32"):
        chosen = settings.model_copy(update={"precision": precision})
        rate = _our_rate(Learner(architecture.build(), chosen, _CPU), examples)
        yield Row(
            f"Training, real target tokens, precision {precision}",
            f"{rate:,.0f}/s",
            f"the book's loop {book:,.0f}/s: {rate / book:.1f} times",
        )


def _our_rate(learner: Learner, examples: Examples) -> float:
    order = list(islice(examples.forever(learner.settings.batch_tokens, 0), _STEPS))

    def run() -> None:
        for step, rows in enumerate(order):
            learner.step([examples.batch(rows, _CPU)], step)

    return sum(int(examples.lengths[rows, 1].sum()) for rows in order) / seconds(run)


def _book_rate(fresh: Checkpoint, examples: Examples, settings: Settings) -> float:
    """Shuffled batches of as many real tokens, all padded to one num_steps."""
    net, target = fresh.model, fresh.codec.target
    num_steps = int(torch.tensor(examples.lengths[:, 1]).float().quantile(0.95))
    source, _ = pad([row[0].tolist() for row in examples.rows], target.pad_id, num_steps)
    labels, valid_len = pad([row[1].tolist() for row in examples.rows], target.pad_id, num_steps)
    size = int(settings.batch_tokens / valid_len.float().mean())
    order = [random.Random(step).sample(range(len(examples)), size) for step in range(_STEPS)]
    optimizer = torch.optim.Adam(net.parameters(), lr=settings.learning_rate)

    def run() -> None:
        for rows in order:
            optimizer.zero_grad()
            logits, _ = net(source[rows], shift_right(labels[rows], target.bos_id))
            losses = torch.nn.functional.cross_entropy(
                logits.permute(0, 2, 1), labels[rows], reduction="none"
            )
            weights = sequence_mask(torch.ones_like(labels[rows]), valid_len[rows])
            (losses * weights).mean(dim=1).sum().backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1)
            optimizer.step()

    return sum(int(valid_len[rows].sum()) for rows in order) / seconds(run)
