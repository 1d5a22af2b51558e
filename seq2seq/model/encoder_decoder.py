"""Encoder and decoder as one network."""

from torch import Tensor, nn

from seq2seq.errors import InputError
from seq2seq.model.attention_decoder import Seq2SeqAttentionDecoder
from seq2seq.model.bridge import Bridge, needs_bridge
from seq2seq.model.decoder import Seq2SeqDecoder
from seq2seq.model.encoder import Seq2SeqEncoder
from seq2seq.model.state import DecoderState

Decoder = Seq2SeqDecoder | Seq2SeqAttentionDecoder


class EncoderDecoder(nn.Module):
    """Fits the halves together.

    A decoder that cannot start from the encoder's state as it is gets a `Bridge`. If both halves
    have `tied_embeddings`, they share the encoder's matrix from here on.
    """

    def __init__(self, encoder: Seq2SeqEncoder, decoder: Decoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = decoder
        if not (isinstance(encoder, Seq2SeqEncoder) and isinstance(decoder, Decoder)):
            return  # a half of your own, such as the book's, is taken as it is
        if decoder.bridge is None and needs_bridge(encoder.rnn, decoder.rnn):
            decoder.bridge = Bridge(encoder.rnn, decoder.rnn, attends=decoder.attention is not None)
        if encoder.tied_embeddings and getattr(decoder, "tied_embeddings", False):
            if encoder.embedding.weight.shape != decoder.embedding.weight.shape:
                raise InputError("Tied embeddings need the same vocab_size and embed_size.")
            decoder.embedding.weight = decoder.dense.weight = encoder.embedding.weight

    def encode(self, source: Tensor, valid_len: Tensor | None = None) -> DecoderState:
        """The decoder's first state for source tokens (batch, steps)."""
        return self.decoder.init_state(self.encoder(source, valid_len), valid_len)

    def forward(
        self, source: Tensor, decoder_input: Tensor, source_valid_len: Tensor | None = None
    ) -> tuple[Tensor, DecoderState]:
        """Teacher forcing: logits (batch, target steps, vocab) and the last state."""
        logits, state = self.decoder(decoder_input, self.encode(source, source_valid_len))
        return logits, state
