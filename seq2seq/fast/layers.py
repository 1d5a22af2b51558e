"""Going through a recurrent network's layers and steps, so that products can use packed weights."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from seq2seq import budget
from seq2seq.fast.context import layer_products
from seq2seq.fast.packing import Product

Advance = Callable[[Tensor, Tensor], Tensor]  # X W + b and a state -> the next state


def has_book_settings(rnn: nn.RNNBase) -> bool:
    """Time-major and with biases, which is all that the stand-ins know."""
    return rnn.bias and not (rnn.batch_first or rnn.proj_size or (rnn.training and rnn.dropout))


class QuickLayers:
    """Stands in for `rnn`, with its weights as they are now.

    `context_size` says how many of the last input features are the same at every step.
    """

    states_a_unit = 1

    def __init__(self, rnn: nn.RNNBase, context_size: int = 0) -> None:
        self.num_layers, self.hidden_size = rnn.num_layers, rnn.hidden_size
        self.bidirectional = rnn.bidirectional
        self._products = layer_products(rnn, context_size)

    def __call__(self, inputs: Any, initial: Tensor | None = None) -> tuple[Any, Tensor]:
        if isinstance(inputs, PackedSequence):
            if initial is not None and inputs.sorted_indices is not None:
                initial = initial[:, inputs.sorted_indices]
            output, state = self._run(inputs.data, inputs.batch_sizes.tolist(), initial)
            if inputs.unsorted_indices is not None:
                state = state[:, inputs.unsorted_indices]
            return PackedSequence(output, *inputs[1:]), state
        steps, batch, _ = inputs.shape
        output, state = self._run(inputs.flatten(0, 1), [batch] * steps, initial)
        return output.view(steps, batch, -1), state

    def _run(self, rows: Tensor, sizes: list[int], initial: Tensor | None) -> tuple[Tensor, Tensor]:
        """`rows` holds step 0's `sizes[0]` rows, then step 1's, and so on."""
        directions = 2 if self.bidirectional else 1
        if initial is None:
            width = self.states_a_unit * self.hidden_size
            initial = rows.new_zeros(self.num_layers * directions, sizes[0], width)
        outputs: list[Tensor] = []
        states = []
        for index, start in enumerate(initial.unbind()):
            if index and not outputs:
                rows = self._between_layers(rows)
            output, state = self._layer(index, rows, sizes, start, backward=len(outputs) == 1)
            outputs.append(output)
            states.append(state)
            if len(outputs) == directions:
                rows, outputs = torch.cat(outputs, dim=1) if self.bidirectional else output, []
        return rows, torch.stack(states)

    def _between_layers(self, rows: Tensor) -> Tensor:
        return rows

    def _layer(
        self, index: int, rows: Tensor, sizes: list[int], hidden: Tensor, backward: bool
    ) -> tuple[Tensor, Tensor]:
        of_input, of_hidden = self._products[index]
        advance = partial(self._advance, of_hidden)
        outputs, last = recur(of_input(rows), sizes, hidden, advance, backward)
        if self.states_a_unit > 1:
            outputs = outputs[:, : self.hidden_size].contiguous()
        return outputs, last

    def _advance(self, of_hidden: Product, from_input: Tensor, old: Tensor) -> Tensor:
        """One step of the cell."""
        raise NotImplementedError


def recur(
    from_inputs: Tensor, sizes: list[int], hidden: Tensor, advance: Advance, backward: bool
) -> tuple[Tensor, Tensor]:
    """One layer in one direction: every step's output, and the last state."""
    if len(sizes) == 1:
        budget.check_clock()  # the additive decoder takes all its steps in one call
        hidden = advance(from_inputs, hidden)
        return hidden, hidden
    order = -1 if backward else 1
    outputs = []
    for size, from_input in list(zip(sizes, from_inputs.split(sizes), strict=True))[::order]:
        budget.check_clock()
        whole = size == sizes[0]  # else the shorter sentences, which come last, sit this out
        output = advance(from_input, hidden if whole else hidden[:size])
        hidden = output if whole else torch.cat((output, hidden[size:]))
        outputs.append(output)
    return torch.cat(outputs[::order]), hidden
