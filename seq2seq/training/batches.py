"""Tokenized pairs, and the order in which training meets them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.text.codec import TextCodec
from seq2seq.text.padding import shift_right
from seq2seq.training.workers import in_chunks


@dataclass(frozen=True)
class Batch:
    source: Tensor  # (batch, source steps)
    source_valid_len: Tensor | None  # None when no source is padded
    decoder_input: Tensor  # (batch, target steps)
    labels: Tensor
    valid_len: Tensor
    tokens: int  # real target tokens


class Examples:
    """The pairs that fit in `max_tokens`, as ids.

    `padded` says whether sources and targets are padded to `max_tokens`, as the book pads them.
    Otherwise a batch is as wide as its longest row, which under a mask comes to the same.
    """

    def __init__(
        self,
        pairs: Sequence[Pair],
        codec: TextCodec,
        max_tokens: int,
        padded: tuple[bool, bool] = (False, False),
    ) -> None:
        def encode(chunk: Sequence[Pair]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
            rows = ((codec.read(source)[1], codec.target_ids(target)) for source, target in chunk)
            sides = [side for row in rows if max(map(len, row)) <= max_tokens for side in row]
            return np.fromiter(chain(*sides), np.int32), np.fromiter(map(len, sides), np.intp)

        self.codec, self.max_tokens, self.padded = codec, max_tokens, padded
        # One flat array: millions of Python integers would take ten times the memory.
        parts = in_chunks(encode, pairs) or [encode([])]
        self._ids, lengths = map(np.concatenate, zip(*parts, strict=True))
        self.lengths = lengths.reshape(-1, 2)  # (pairs, source and target)
        self._starts = (lengths.cumsum() - lengths).reshape(-1, 2)

    @classmethod
    def for_model(
        cls, pairs: Sequence[Pair], model: Checkpoint, max_tokens: int, mask_loss: bool = True
    ) -> Self:
        """As this model reads them: one that reads as the book does has its own length."""
        book = model.config.book
        if book is None:
            return cls(pairs, model.codec, max_tokens)
        return cls(pairs, model.codec, book.num_steps, (not book.masks_source, not mask_loss))

    def __len__(self) -> int:
        return len(self.lengths)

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

    def forever(
        self, batch_tokens: int, seed: int, batch_size: int | None = None
    ) -> Iterator[NDArray[np.intp]]:
        """With `batch_size`, a batch is about that many rows of any length, as in the book."""
        for epoch in count():
            if batch_size is None:
                yield from self.epoch(batch_tokens, (seed, epoch))
            else:
                shuffled = np.random.default_rng((seed, epoch)).permutation(len(self))
                yield from np.array_split(shuffled, -(-len(self) // batch_size))

    def batch(self, indices: NDArray[np.intp], device: torch.device) -> Batch:
        source, source_valid_len = self._padded(indices, 0, self.codec.source.pad_id)
        labels, valid_len = self._padded(indices, 1, self.codec.target.pad_id)
        padded = bool(source_valid_len.min() < source.shape[1])
        return Batch(
            source.to(device),
            source_valid_len.to(device) if padded else None,
            shift_right(labels, self.codec.target.bos_id).to(device),
            labels.to(device),
            valid_len.to(device),
            tokens=int(valid_len.sum()),
        )

    def _padded(self, indices: NDArray[np.intp], side: int, pad_id: int) -> tuple[Tensor, Tensor]:
        """Tokens (batch, steps) and valid_len (batch,)."""
        lengths = self.lengths[indices, side]
        steps = np.arange(self.max_tokens if self.padded[side] else lengths.max())
        ids = self._ids.take(self._starts[indices, side, None] + steps, mode="clip")
        tokens = np.where(steps < lengths[:, None], ids, pad_id)
        return torch.from_numpy(tokens).long(), torch.from_numpy(lengths)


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
