"""Tokenized pairs, and the order in which training meets them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from seq2seq.corpus.pairs import Pair
from seq2seq.text.codec import TextCodec
from seq2seq.text.padding import pad, shift_right


@dataclass(frozen=True)
class Batch:
    source: Tensor  # (batch, source steps)
    source_valid_len: Tensor | None  # None when no source is padded
    decoder_input: Tensor  # (batch, target steps)
    labels: Tensor
    valid_len: Tensor
    tokens: int  # real target tokens


class Examples:
    """The pairs that fit in `max_tokens`, as ids."""

    def __init__(self, pairs: Sequence[Pair], codec: TextCodec, max_tokens: int) -> None:
        self.codec = codec
        encoded = ((codec.read(source)[1], codec.target_ids(target)) for source, target in pairs)
        # Arrays: millions of Python integers would take ten times the memory.
        self.rows = [
            (np.array(source, np.int32), np.array(target, np.int32))
            for source, target in encoded
            if max(len(source), len(target)) <= max_tokens
        ]
        self.lengths = np.array([[len(side) for side in row] for row in self.rows]).reshape(-1, 2)

    def __len__(self) -> int:
        return len(self.rows)

    def epoch(self, batch_tokens: int, seed: Sequence[int]) -> list[NDArray[np.intp]]:
        """Every row once, in shuffled batches of similar length."""
        generator = np.random.default_rng(seed)
        shuffled = generator.permutation(len(self))
        source_len, target_len = self.lengths[shuffled].T
        # Target lengths rise, then fall for the next source length, so neighbours always match.
        order = shuffled[
            np.lexsort((np.where(source_len % 2, target_len, -target_len), source_len))
        ]
        batch_of = (self.lengths[order, 1].cumsum() - 1) // batch_tokens
        batches = np.split(order, np.flatnonzero(np.diff(batch_of)) + 1)
        return [batches[index] for index in generator.permutation(len(batches))]

    def forever(self, batch_tokens: int, seed: int) -> Iterator[NDArray[np.intp]]:
        for epoch in count():
            yield from self.epoch(batch_tokens, (seed, epoch))

    def batch(self, indices: NDArray[np.intp], device: torch.device) -> Batch:
        sources = [self.rows[index][0].tolist() for index in indices]
        targets = [self.rows[index][1].tolist() for index in indices]
        source, source_valid_len = self.codec.source_batch(sources)
        if source_valid_len is not None:
            padded = bool(source_valid_len.min() < source.shape[1])
            source_valid_len = source_valid_len.to(device) if padded else None
        labels, valid_len = pad(targets, self.codec.target.pad_id)
        decoder_input = shift_right(labels, self.codec.target.bos_id)
        return Batch(
            source.to(device),
            source_valid_len,
            decoder_input.to(device),
            labels.to(device),
            valid_len.to(device),
            tokens=sum(map(len, targets)),
        )


def roughen(pairs: Sequence[Pair], share: float, seed: int) -> list[Pair]:
    """Takes the capitals, the final mark or both from some sources, as hurried typing does."""
    generator = random.Random(seed)
    rough = []
    for source, target in pairs:
        if generator.random() < share:
            kind = generator.random()
            if kind < 0.75:
                source = source.lower()
            if kind > 0.25:
                source = source.rstrip(".?!。？！ ") or source
        rough.append((source, target))
    return rough
