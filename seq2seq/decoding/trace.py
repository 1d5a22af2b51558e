"""The record of one sentence's translation, step by step."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

import torch
from torch import Tensor

from seq2seq.decoding.forcing import Forced
from seq2seq.decoding.search import Hypothesis
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.text.notes import Note
from seq2seq.text.reader import Reader
from seq2seq.text.source import Source
from seq2seq.views.notebook import Drawn

RUNNERS_UP = 4

StopReason = Literal["eos", "length_limit", "passed_through"]
Fate = Literal["chosen", "kept", "pruned"]


@dataclass(frozen=True)
class Alternative:
    token: str
    token_id: int
    probability: float


@dataclass(frozen=True)
class Step:
    token: str
    token_id: int
    probability: float  # the softmax over the whole vocabulary: exp(-loss)
    loss: float
    span: tuple[int, int]  # in Trace.text
    alternatives: tuple[Alternative, ...]  # the likeliest other tokens
    attention: tuple[float, ...] | None  # one weight a source token
    forced: bool


@dataclass(frozen=True)
class Branch:
    """One candidate of the beam search."""

    token: str
    step: int
    parent: int | None  # an index into Trace.tree
    log_probability: float  # of the whole path
    score: float  # that, per token: what finished translations are compared by
    fate: Fate


@dataclass(frozen=True)
class TokenIds:
    """As much of a Trace as a probe needs."""

    source_ids: Sequence[int]
    target_ids: Sequence[int]


@dataclass(frozen=True)
class Trace(Drawn):
    source: str  # as the model read it
    text: str
    stop_reason: StopReason
    source_tokens: tuple[str, ...] = ()
    source_ids: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()
    notes: tuple[Note, ...] = ()
    tree: tuple[Branch, ...] = ()  # with a beam above 1

    @property
    def target_ids(self) -> list[int]:
        return [step.token_id for step in self.steps]

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, indent=2)


def record_trace(
    reader: Reader, source: Source, ids: Sequence[int], forced: Forced, forced_steps: int = 0
) -> Trace:
    """`forced` holds the model's numbers for these target `ids`, as an unpadded batch of one."""
    codec = reader.codec
    attention = None if forced.attention is None else forced.attention[0]
    sentence, spans = reader.write(source, ids, attention, with_spans=True)
    return Trace(
        source=source.text,
        text=sentence.text,
        stop_reason="eos" if ids[-1] == codec.target.eos_id else "length_limit",
        source_tokens=tuple(codec.source.tokens[index] for index in source.ids),
        source_ids=tuple(source.ids),
        steps=_record_steps(forced, torch.tensor([ids]), codec.target.tokens, spans, forced_steps),
        notes=sentence.notes,
    )


def _record_steps(
    forced: Forced,
    labels: Tensor,
    tokens: list[str],
    spans: list[tuple[int, int]],
    forced_steps: int,
) -> tuple[Step, ...]:
    """The steps of a batch of one. `tokens` is the target vocabulary."""
    valid_len = labels.new_tensor([labels.shape[1]])
    losses = MaskedSoftmaxCELoss().per_token(forced.logits, labels, valid_len)[0]
    best = forced.logits[0].softmax(dim=1).topk(min(RUNNERS_UP + 1, len(tokens)))
    attention = None if forced.attention is None else forced.attention[0].tolist()
    columns = (labels[0], (-losses).exp(), losses, best.indices, best.values)
    steps = []
    for index, (label, probability, loss, top_ids, top_probabilities) in enumerate(
        zip(*(column.tolist() for column in columns), strict=True)
    ):
        others = [
            Alternative(tokens[other], other, chance)
            for other, chance in zip(top_ids, top_probabilities, strict=True)
            if other != label
        ]
        steps.append(
            Step(
                token=tokens[label],
                token_id=label,
                probability=probability,
                loss=loss,
                span=spans[index],
                alternatives=tuple(others[:RUNNERS_UP]),
                attention=None if attention is None else tuple(attention[index]),
                forced=index < forced_steps,
            )
        )
    return tuple(steps)


def record_tree(nodes: list[Hypothesis], best: Hypothesis, tokens: list[str]) -> tuple[Branch, ...]:
    """The candidates among `nodes` for the sentence that `best` translates."""
    nodes = [node for node in nodes if node.sentence == best.sentence]
    places: dict[Hypothesis | None, int] = {node: place for place, node in enumerate(nodes)}
    chosen = set(best.path())
    return tuple(
        Branch(
            token=tokens[node.token],
            step=node.length - 1,
            parent=places.get(node.parent),
            log_probability=node.log_probability,
            score=node.score,
            fate="chosen" if node in chosen else "pruned" if node.pruned else "kept",
        )
        for node in nodes
    )
