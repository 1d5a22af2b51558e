"""`nn.Linear` and `nn.GRU`, with a quicker route for inference on a CPU.

The route is taken only under `torch.inference_mode()`. It does the same fp32 arithmetic as torch's
own layers, with its products through `weights.linear`.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from seq2seq.model.weights import is_inference, linear


def gru_step(
    from_input: Tensor, hidden: Tensor, weight: Tensor, bias: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The next hidden state, the reset gate and the update gate: each (batch, units).

    `from_input` is the input's share of the three gates; `weight` and `bias` give the state's.
    """
    units = hidden.shape[1]
    input_gates, input_new = from_input.split_with_sizes((2 * units, units), 1)
    gates, hidden_new = linear(hidden, weight, bias).split_with_sizes((2 * units, units), 1)
    reset, update = gates.add_(input_gates).sigmoid_().split_with_sizes((units, units), 1)
    candidate = torch.addcmul(input_new, reset, hidden_new).tanh_()
    return candidate.lerp_(hidden, update), reset, update


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)


class GRU(nn.GRU):
    """Time-major and with biases, as the encoder and decoder make it."""

    def share_of(self, constant: Tensor) -> Tensor | None:
        """What the input's last features, (batch, features), add to the first layer's gates.

        It is None where torch's own GRU runs, since that needs the whole input.
        """
        if self.training or not is_inference(constant):
            return None
        last_columns = (-constant.shape[1], None)
        return linear(constant, self.get_parameter("weight_ih_l0"), None, last_columns)

    def forward(self, input: Any, hx: Tensor | None = None, share: Tensor | None = None) -> Any:
        """With a `share`, the input leaves out the features that it stands for."""
        packed = isinstance(input, PackedSequence)
        if share is None and (self.training or not is_inference(input.data if packed else input)):
            return super().forward(input, hx)
        if not packed:
            steps, batch, _ = input.shape
            output, state = self._run(input.flatten(0, 1), [batch] * steps, hx, share)
            return output.view(steps, batch, -1), state
        hx = None if hx is None else self.permute_hidden(hx, input.sorted_indices)
        output, state = self._run(input.data, input.batch_sizes.tolist(), hx)
        return PackedSequence(output, *input[1:]), self.permute_hidden(
            state, input.unsorted_indices
        )

    def _run(
        self, rows: Tensor, sizes: list[int], initial: Tensor | None, share: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """`rows` holds step 0's `sizes[0]` rows, then step 1's, and so on."""
        weights = self.all_weights
        if initial is None:
            initial = rows.new_zeros(len(weights), sizes[0], self.hidden_size)
        directions = 2 if self.bidirectional else 1
        outputs, states = [], []
        for index, (own, start) in enumerate(zip(weights, initial.unbind(), strict=True)):
            weight_input, weight_hidden, bias_input, bias_hidden = own
            if index or share is None:
                from_inputs = linear(rows, weight_input, bias_input)  # every step's at once
            else:
                from_inputs = linear(rows, weight_input, bias_input, (None, rows.shape[1]))
                from_inputs.view(len(sizes), *share.shape).add_(share)
            backward = index % directions == 1
            output, state = _recur(from_inputs, sizes, start, weight_hidden, bias_hidden, backward)
            outputs.append(output)
            states.append(state)
            if len(outputs) == directions:
                rows, outputs = torch.cat(outputs, dim=1) if self.bidirectional else output, []
        return rows, torch.stack(states)


def _recur(
    from_inputs: Tensor,
    sizes: list[int],
    hidden: Tensor,
    weight: Tensor,
    bias: Tensor,
    backward: bool,
) -> tuple[Tensor, Tensor]:
    if len(sizes) == 1:
        hidden = gru_step(from_inputs, hidden, weight, bias)[0]
        return hidden, hidden
    order = -1 if backward else 1
    outputs = []
    for size, from_input in list(zip(sizes, from_inputs.split(sizes), strict=True))[::order]:
        whole = size == sizes[0]  # else the shorter sentences, which come last, sit this step out
        output = gru_step(from_input, hidden if whole else hidden[:size], weight, bias)[0]
        hidden = output if whole else torch.cat((output, hidden[size:]))
        outputs.append(output)
    return torch.cat(outputs[::order]), hidden
