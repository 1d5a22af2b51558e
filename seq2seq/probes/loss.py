"""The masked loss on a padded batch, position by position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from seq2seq import limits
from seq2seq.decoding.run import Run
from seq2seq.decoding.trace import Trace
from seq2seq.fast import accelerate
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.model.masking import sequence_mask
from seq2seq.text.padding import pad, shift_right
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

_SPARE_STEPS = 3  # so that the default num_steps always shows some padding

IdPair = tuple[Sequence[int], Sequence[int]]


@dataclass(frozen=True)
class LossRow(Drawn):
    """One sentence. Each list has an entry a step."""

    labels: list[str]
    valid_len: int
    weights: list[int]
    unmasked_loss: list[float]
    masked_loss: list[float]
    gradient: list[float] | None  # the norm of d loss_by_steps / d logits
    loss_by_steps: float  # what MaskedSoftmaxCELoss() returns
    loss_by_tokens: float
    decoder_input: list[str] | None = None
    source: list[str] | None = None
    source_valid_len: int | None = None
    source_weights: list[int] | None = None
    truncated: bool = False


@dataclass(frozen=True)
class LossView(Drawn):
    num_steps: int
    rows: list[LossRow]


def loss_of_pairs(
    translator: Translator,
    pairs: Sequence[tuple[str, str]],
    num_steps: int | None = None,
    masked: bool = True,
) -> LossView:
    """With `masked=False`, the loss is told that every position is real."""
    limits.check_range("The number of pairs", len(pairs), 1, limits.MAX_LOSS_PAIRS)
    read = [translator.reader.read_pair(source, target) for source, target in pairs]
    ids = [(source.ids, target) for source, target in read]
    return _view(translator, ids, _num_steps(ids, num_steps), masked, with_gradient=True)


def trace_with_masks(
    translator: Translator,
    texts: Sequence[str],
    num_steps: int | None = None,
    beam_size: int | None = None,
    prefix: Sequence[int] = (),
    run: Run | None = None,
) -> list[tuple[Trace, LossView | None]]:
    """Each sentence's trace, and that translation as a padded batch of one, without gradients."""

    def width(source_ids: Sequence[int], target_ids: Sequence[int]) -> int:
        return _num_steps([(source_ids, target_ids)], num_steps)

    def masks(trace: Trace, logits: Tensor) -> LossView:
        pair = (trace.source_ids, trace.target_ids)
        steps = width(*pair)
        # The trace's own logits serve, unless the encoder would now read other tokens.
        same = translator.reader.masks_source and len(trace.source_ids) <= steps
        known = logits[:, :steps] if same else None
        return _view(translator, [pair], steps, masked=True, with_gradient=False, logits=known)

    traced = translator.trace_all(texts, beam_size, prefix=prefix, run=run, width=width)
    return [(trace, None if logits is None else masks(trace, logits)) for trace, logits in traced]


def _num_steps(pairs: Sequence[IdPair], asked: int | None) -> int:
    if asked is None:
        longest = max(len(side) for pair in pairs for side in pair)
        return min(longest + _SPARE_STEPS, limits.MAX_NUM_STEPS)
    return limits.check_range("num_steps", asked, 1, limits.MAX_NUM_STEPS)


def _view(
    translator: Translator,
    pairs: Sequence[IdPair],
    num_steps: int,
    masked: bool,
    with_gradient: bool,
    logits: Tensor | None = None,
) -> LossView:
    """Runs the model on the padded pairs, unless their `logits` are given."""
    codec = translator.codec
    source, source_valid_len = pad([ids for ids, _ in pairs], codec.source.pad_id, num_steps)
    labels, valid_len = pad([ids for _, ids in pairs], codec.target.pad_id, num_steps)
    decoder_input = shift_right(labels, codec.target.bos_id)
    if logits is None:
        with torch.inference_mode():
            logits = accelerate(translator.model)(source, decoder_input, source_valid_len)[0]
    logits = logits.clone()  # an inference tensor cannot take a gradient
    if not translator.reader.masks_source:  # show what the encoder read
        source_valid_len = torch.full_like(source_valid_len, num_steps)

    tokens = codec.target.tokens
    rows = _measure(logits, labels, valid_len, tokens, masked, with_gradient)
    source_weights = sequence_mask(torch.ones_like(source), source_valid_len)
    return LossView(
        num_steps,
        [
            replace(
                row,
                decoder_input=[tokens[i] for i in decoder_input[index].tolist()],
                source=[codec.source.tokens[i] for i in source[index].tolist()],
                source_valid_len=int(source_valid_len[index]),
                source_weights=source_weights[index].tolist(),
                truncated=max(map(len, pairs[index])) > num_steps,
            )
            for index, row in enumerate(rows)
        ],
    )


def book_loss_example(num_steps: int = 4, masked: bool = True) -> LossView:
    """The book's check: equal logits for 10 classes, every label 1, and lengths 4, 2 and 0."""
    limits.check_range("num_steps", num_steps, 1, limits.MAX_NUM_STEPS)
    logits, labels = torch.ones(3, num_steps, 10), torch.ones(3, num_steps, dtype=torch.long)
    valid_len = torch.tensor([4, 2, 0]).clamp(max=num_steps)
    classes = [str(label) for label in range(10)]
    return LossView(num_steps, _measure(logits, labels, valid_len, classes, masked, True))


@torch.enable_grad()
def _measure(
    logits: Tensor,
    labels: Tensor,
    valid_len: Tensor,
    tokens: list[str],
    masked: bool,
    with_gradient: bool,
) -> list[LossRow]:
    loss = MaskedSoftmaxCELoss()
    everything = torch.full_like(valid_len, labels.shape[1])
    counted = valid_len if masked else everything
    before = loss.per_token(logits, labels, everything)
    after = loss.per_token(logits, labels, counted)
    by_tokens = MaskedSoftmaxCELoss(normalize="tokens")(logits, labels, counted)
    by_steps = loss(logits.requires_grad_(with_gradient), labels, counted)
    gradient = torch.autograd.grad(by_steps.sum(), logits)[0].norm(dim=2) if with_gradient else None
    weights = sequence_mask(torch.ones_like(labels), counted)
    return [
        LossRow(
            labels=[tokens[label] for label in labels[row].tolist()],
            valid_len=int(valid_len[row]),
            weights=weights[row].tolist(),
            unmasked_loss=before[row].tolist(),
            masked_loss=after[row].tolist(),
            gradient=None if gradient is None else gradient[row].tolist(),
            loss_by_steps=by_steps[row].item(),
            loss_by_tokens=by_tokens[row].item(),
        )
        for row in range(len(labels))
    ]
