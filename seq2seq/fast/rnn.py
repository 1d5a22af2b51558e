"""A plain `nn.RNN`'s arithmetic, so that it too has packed weights and stops at a deadline."""

from torch import Tensor

from seq2seq.fast.gru import QuickGRU, recur


def rnn_step(from_input: Tensor, from_hidden: Tensor) -> Tensor:
    return (from_input + from_hidden).tanh_()


class QuickRNN(QuickGRU):
    def _layer(
        self, index: int, rows: Tensor, sizes: list[int], hidden: Tensor, backward: bool
    ) -> tuple[Tensor, Tensor]:
        of_input, of_hidden = self._products[index]

        def advance(from_input: Tensor, old: Tensor) -> Tensor:
            return rnn_step(from_input, of_hidden(old))

        return recur(of_input(rows), sizes, hidden, advance, backward)
