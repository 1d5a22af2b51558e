"""A recurrent layer's products. The decoder's context never changes, so it is multiplied once."""

import torch
from torch import Tensor, nn

from seq2seq.fast.packing import Product, product


def layer_products(rnn: nn.RNNBase, context_size: int = 0) -> list[tuple[Product, Product]]:
    """X W + b and H W + b, for each layer and direction."""
    products: list[tuple[Product, Product]] = []
    for weight_input, weight_hidden, bias_input, bias_hidden in rnn.all_weights:
        of_input: Product
        if context_size and not products:
            of_input = ProductWithContext(weight_input, bias_input, context_size)
        else:
            of_input = product(weight_input, bias_input)
        products.append((of_input, product(weight_hidden, bias_hidden)))
    return products


class ProductWithContext:
    """`inputs @ weight.T + bias`, where each row of `inputs` ends in a context of this size.

    It is the same for any input, and quicker when the contexts are ones that it has seen.
    """

    def __init__(self, weight: Tensor, bias: Tensor, context_size: int) -> None:
        self._sizes = (weight.shape[1] - context_size, context_size)
        self._of_token = product(weight, None, (0, self._sizes[0]))
        self._of_context = product(weight, bias, (self._sizes[0], weight.shape[1]))
        self._known: tuple[Tensor, Tensor] | None = None  # contexts, and their products

    def __call__(self, inputs: Tensor) -> Tensor:
        tokens, contexts = inputs.split_with_sizes(self._sizes, 1)
        return self._of_token(tokens).add_(self._recall(contexts))

    def _recall(self, contexts: Tensor) -> Tensor:
        if self._known is not None:
            known, products = self._known
            if torch.equal(known, contexts):
                return products
            # A search drops and repeats rows. One number finds each; the comparison makes sure.
            rows = (contexts[:, :1] - known[:, 0]).abs_().argmin(dim=1)
            if torch.equal(known[rows], contexts):
                products = products[rows]
                self._known = (contexts, products)
                return products
        products = self._of_context(contexts)
        self._known = (contexts, products)
        return products
