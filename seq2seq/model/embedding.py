"""The token embedding of both encoder and decoder."""

from torch import Tensor, nn


class TokenEmbedding(nn.Embedding):
    """`nn.Embedding`, with dropout and the scaling that a matrix shared with `dense` needs."""

    def __init__(self, vocab_size: int, embed_size: int, tied: bool, dropout: float) -> None:
        self.tied = tied
        self.dropout = dropout
        super().__init__(vocab_size, embed_size)

    def reset_parameters(self) -> None:
        if not self.weight.is_meta:  # there, normal_ spends a second on imports
            # A tied matrix starts small, to suit the logits; forward scales it up for the GRU.
            nn.init.normal_(self.weight, std=self.embedding_dim**-0.5 if self.tied else 1)

    def forward(self, input: Tensor) -> Tensor:
        vectors = super().forward(input)
        if self.tied:
            vectors = vectors * self.embedding_dim**0.5
        return nn.functional.dropout(vectors, self.dropout) if self.training else vectors
