"""The decoder's GRU reads the same context at every step, so its product is worked out once."""

import torch
from torch import Tensor

from seq2seq.fast.packing import product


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
