"""Stand-ins with their gradients written out, for training on a CPU.

Autograd forms and adds up each weight's gradient at every step of a GRU, and makes half a dozen
arrays the size of the logits for the loss. These take one product, and one array.
"""

from typing import Any

import torch
from torch import Tensor, nn

from seq2seq.fast.gru import QuickGRU, gru_step
from seq2seq.fast.layers import recur
from seq2seq.fast.route import with_layers
from seq2seq.model.decoder import Seq2SeqDecoder
from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.model.loss import MaskedSoftmaxCELoss

_BLOCK_LOGITS = 150_000  # so many stay in a core's own cache
_LEAST_CHANCE = torch.finfo(torch.float32).tiny  # so a loss above 87 is reported as 87


def for_learning(model: EncoderDecoder) -> EncoderDecoder:
    """A twin that shares `model`'s weights. Its decoder stops before `dense`, at the features."""
    encoder, decoder = model.encoder, with_layers(model.decoder, dense=nn.Identity())
    if type(encoder.rnn) is nn.GRU:
        encoder = with_layers(encoder, rnn=LearningGRU(encoder.rnn))
    # The additive decoder calls its GRU once a step, which leaves no loop to save on.
    if type(decoder.rnn) is nn.GRU and isinstance(decoder, Seq2SeqDecoder):
        context_size = decoder.rnn.hidden_size
        decoder = with_layers(decoder, rnn=LearningGRU(decoder.rnn, context_size))
    return with_layers(model, encoder=encoder, decoder=decoder)


class LearningGRU(QuickGRU):
    """Stands in for `rnn`, and gives its weights their gradients.

    The last `context_size` features are the same at every step, so they are multiplied once.
    """

    def __init__(self, rnn: nn.GRU, context_size: int = 0) -> None:
        self.num_layers, self.hidden_size = rnn.num_layers, rnn.hidden_size
        self.bidirectional = rnn.bidirectional
        self._weights, self._context_size = rnn.all_weights, context_size
        self._dropout = rnn.dropout if rnn.training else 0

    def _between_layers(self, rows: Tensor) -> Tensor:
        return nn.functional.dropout(rows, self._dropout)

    def _layer(
        self, index: int, rows: Tensor, sizes: list[int], hidden: Tensor, backward: bool
    ) -> tuple[Tensor, Tensor]:
        weight_input, weight_hidden, bias_input, bias_hidden = self._weights[index]
        if index == 0 and self._context_size:
            widths = (rows.shape[1] - self._context_size, self._context_size)
            (changing, fixed), (of_changing, of_fixed) = (
                whole.split_with_sizes(widths, 1) for whole in (rows, weight_input)
            )
            once = nn.functional.linear(fixed[: sizes[0]], of_fixed, bias_input)
            each = nn.functional.linear(changing, of_changing).unflatten(0, (-1, sizes[0]))
            from_inputs = (each + once).flatten(0, 1)
        else:
            from_inputs = nn.functional.linear(rows, weight_input, bias_input)
        output, last = _Recurrence.apply(
            from_inputs, hidden.float(), weight_hidden, bias_hidden, sizes, backward
        )
        return output, last


class _Recurrence(torch.autograd.Function):
    """One layer in one direction. Products have `from_inputs`' precision, and the rest is fp32."""

    @staticmethod
    def forward(
        ctx: Any,
        from_inputs: Tensor,
        hidden: Tensor,
        weight: Tensor,
        bias: Tensor,
        sizes: list[int],
        backward: bool,
    ) -> tuple[Tensor, Tensor]:
        dtype = from_inputs.dtype
        weight, from_inputs = weight.to(dtype), from_inputs.float()
        ctx.sizes, ctx.order = sizes, -1 if backward else 1
        transposed, products = weight.T.contiguous(), torch.empty_like(from_inputs)
        places, olds = iter(products.split(sizes)[:: ctx.order]), []

        def advance(from_input: Tensor, old: Tensor) -> Tensor:
            olds.append(old)
            # The step then turns the first two thirds of this into its gates.
            from_hidden = next(places).copy_(old.to(dtype) @ transposed).add_(bias)
            return gru_step(from_input, from_hidden, old).hidden

        output, last = recur(from_inputs, sizes, hidden, advance, backward)
        ctx.save_for_backward(from_inputs, weight, torch.cat(olds[:: ctx.order]), products)
        return output, last.clone()

    @staticmethod
    def backward(ctx: Any, of_output: Tensor, of_last: Tensor) -> tuple[Tensor | None, ...]:
        from_inputs, weight, old, products = ctx.saved_tensors
        reset, update, hidden_new = products.chunk(3, dim=1)
        candidate = torch.addcmul(from_inputs.chunk(3, dim=1)[2], reset, hidden_new).tanh_()
        # How much a new state moves with each of the three sums, for all the steps at once.
        through_tanh = _tanh_slope(1 - update, candidate)
        slopes = torch.stack(
            (
                _sigmoid_slope(through_tanh * hidden_new, reset),
                _sigmoid_slope(old - candidate, update),
                through_tanh * reset,
            ),
            dim=1,
        )  # (rows, 3, units); the loop turns them into the gradient of H W + b
        of_states, carried = of_output.clone(memory_format=torch.contiguous_format), of_last.clone()
        parts = (whole.split(ctx.sizes) for whole in (of_states, slopes, update))
        for of_state, slope, kept in list(zip(*parts, strict=True))[:: -ctx.order]:
            active = carried[: len(of_state)]
            of_sums = slope.mul_(of_state.add_(active)[:, None]).flatten(1)
            torch.addcmul(of_sums.to(weight.dtype) @ weight, of_state, kept, out=active)
        of_bias, of_sums = slopes.sum(dim=0).flatten(), slopes.flatten(1).to(weight.dtype)
        of_weight = of_sums.T @ old.to(weight.dtype)
        # X W + b has the same gradient, except that no reset gate stands in the candidate's way.
        of_sums.chunk(3, dim=1)[2].copy_(through_tanh.mul_(of_states))
        return of_sums, carried, of_weight, of_bias, None, None


_sigmoid_slope = torch.ops.aten.sigmoid_backward  # (a, y) -> a * y * (1 - y)
_tanh_slope = torch.ops.aten.tanh_backward  # (a, y) -> a * (1 - y * y)


def dense_and_loss(
    dense: nn.Linear, loss: MaskedSoftmaxCELoss, features: Tensor, labels: Tensor, valid_len: Tensor
) -> Tensor:
    """`loss.per_token(dense(features), labels, valid_len)`, with no logits for the padding."""
    counted = torch.arange(labels.shape[1]) < valid_len[:, None]
    losses = _CrossEntropy.apply(dense(features[counted]), labels[counted], loss.label_smoothing)
    return torch.zeros(labels.shape).masked_scatter(counted, losses)


class _CrossEntropy(torch.autograd.Function):
    """On logits (rows, vocab) that nothing else needs: their gradient is written over them."""

    @staticmethod
    def forward(ctx: Any, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        vocab_size, labels = logits.shape[1], labels[:, None]
        lead = logits.gather(1, labels).float()  # of the label's logit over the mean one
        label_chance, rows = torch.empty_like(lead), max(1, _BLOCK_LOGITS // vocab_size)
        for start in range(0, len(logits), rows):
            own = slice(start, start + rows)
            lead[own] -= logits[own].mean(dim=1, keepdim=True)
            chances = logits[own].softmax(dim=1)
            label_chance[own] = chances.gather(1, labels[own])
            torch.sub(chances, smoothing / vocab_size, out=logits[own])
        target = 1 - smoothing + smoothing / vocab_size
        ctx.gradient = logits.scatter_(1, labels, (label_chance - target).to(logits.dtype))
        return (smoothing * lead - label_chance.clamp(min=_LEAST_CHANCE).log())[:, 0]

    @staticmethod
    def backward(ctx: Any, of_losses: Tensor) -> tuple[Tensor, None, None]:
        gradient = vars(ctx).pop("gradient")
        return gradient.mul_(of_losses[:, None].to(gradient.dtype)), None, None
