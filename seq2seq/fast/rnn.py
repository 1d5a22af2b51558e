"""A plain `nn.RNN`'s arithmetic, so that it too has packed weights and stops at a deadline."""

from torch import Tensor

from seq2seq.fast.layers import QuickLayers
from seq2seq.fast.packing import Product


def rnn_step(from_input: Tensor, from_hidden: Tensor) -> Tensor:
    return (from_input + from_hidden).tanh_()


class QuickRNN(QuickLayers):
    def _advance(self, of_hidden: Product, from_input: Tensor, old: Tensor) -> Tensor:
        return rnn_step(from_input, of_hidden(old))
