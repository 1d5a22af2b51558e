"""Beam search. Greedy search is a beam of one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from seq2seq.decoding.forcing import decode_step
from seq2seq.model.encoder_decoder import Decoder
from seq2seq.model.state import DecoderState
from seq2seq.text.tokenizers import Tokenizer


@dataclass(slots=True, eq=False)
class Hypothesis:
    """A translation so far: its last token, and through `parent` the ones before."""

    sentence: int
    token: int
    parent: "Hypothesis | None" = None
    log_probability: float = 0.0
    length: int = 0
    pruned: bool = False
    runners_up: Sequence["Hypothesis"] = ()  # of a search's winner: the others that reached <eos>

    @property
    def score(self) -> float:
        """Per token, or the shortest translation would always win."""
        return self.log_probability / self.length

    def path(self) -> list["Hypothesis"]:
        """From the first token to this one."""
        nodes, node = [], self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def ids(self) -> list[int]:
        return [node.token for node in self.path()]


def search(
    decoder: Decoder,
    state: DecoderState,
    vocabulary: Tokenizer,
    max_steps: Sequence[int],
    beam_size: int = 1,
    prefix: Sequence[int] = (),
    tree: list[Hypothesis] | None = None,
    scored: bool = False,
    allowed: Tensor | None = None,
) -> list[Hypothesis]:
    """The best translation for each row of `state`, of at most `max_steps[row]` tokens.

    Every translation starts with `prefix`. `tree`, if given, collects each candidate considered.
    A translation that ends keeps its place in the beam, so the beam narrows until it is empty.
    A beam of one needs no softmax to choose, so its `log_probability` is NaN unless `scored`.
    `allowed`, (steps, source), says where each step's attention may look.
    """
    scored = scored or beam_size > 1
    start = 0.0 if scored else math.nan
    live = [Hypothesis(index, vocabulary.bos_id, None, start) for index in range(len(max_steps))]
    ended: list[list[Hypothesis]] = [[] for _ in live]
    never_emitted = np.array(vocabulary.never_emitted, dtype=np.int64)
    while live:
        step = live[0].length
        tokens = torch.from_numpy(np.array([[node.token] for node in live]))
        logits, state = decode_step(decoder, tokens, state, step, allowed)
        scores = (logits.log_softmax(dim=2) if scored else logits).numpy()[:, 0]  # (rows, vocab)
        if step < len(prefix):
            options = [[(row[prefix[step]].item(), prefix[step])] for row in scores]
        else:
            scores[:, never_emitted] = -np.inf
            options = _best_tokens(scores, beam_size)

        survivors, rows = [], []
        for sentence, group in groupby(enumerate(live), key=lambda item: item[1].sentence):
            candidates = [
                (node.log_probability + log_probability, token, row)
                for row, node in group
                for log_probability, token in options[row]
            ]
            candidates.sort(key=lambda candidate: -candidate[0])
            room = beam_size - len(ended[sentence])
            shown = candidates[: room if tree is None else 2 * room]
            for rank, (total, token, row) in enumerate(shown):
                node = Hypothesis(sentence, token, live[row], total, step + 1, pruned=rank >= room)
                if tree is not None:
                    tree.append(node)
                if node.pruned:
                    continue
                if token == vocabulary.eos_id or node.length >= max_steps[sentence]:
                    ended[sentence].append(node)
                else:
                    survivors.append(node)
                    rows.append(row)
        if survivors and rows != list(range(len(live))):
            same = [node.sentence for node in survivors] == [node.sentence for node in live]
            state = state.select(torch.tensor(rows), same_sources=same)
        live = survivors
    return [_winner(found, vocabulary.eos_id) for found in ended]


def _winner(ended: list[Hypothesis], eos_id: int) -> Hypothesis:
    # A translation that the length limit cut off is a last resort.
    best, *others = sorted(ended, key=lambda node: (node.token != eos_id, -node.score))
    best.runners_up = [node for node in others if node.token == eos_id]
    return best


def _best_tokens(scores: NDArray[np.float32], count: int) -> list[list[tuple[float, int]]]:
    """Each row's best (score, token) pairs. A few SIMD argmax passes beat `topk`'s partial sort."""
    rows = np.arange(len(scores))
    columns = []
    for _ in range(min(count, scores.shape[1])):
        tokens = scores.argmax(axis=1)
        columns.append(zip(scores[rows, tokens].tolist(), tokens.tolist(), strict=True))
        scores[rows, tokens] = -np.inf
    return [[pair for pair in row if pair[0] > -np.inf] for row in zip(*columns, strict=True)]
