"""Encoder and decoder as one network."""

from torch import Tensor, nn

from seq2seq.errors import InputError
from seq2seq.model.decoder import Seq2SeqDecoder
from seq2seq.model.encoder import Seq2SeqEncoder
from seq2seq.model.state import DecoderState


class EncoderDecoder(nn.Module):
    """If both halves have `tied_embeddings`, they share the encoder's matrix from here on."""

    def __init__(self, encoder: Seq2SeqEncoder, decoder: Seq2SeqDecoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = decoder
        if not (isinstance(encoder, Seq2SeqEncoder) and isinstance(decoder, Seq2SeqDecoder)):
            return  # a half of your own, such as the book's, is taken as it is
        if decoder.rnn.num_layers > encoder.rnn.num_layers:
            raise InputError(
                "The decoder starts from the encoder's layers, so it cannot have more."
            )
        if encoder.tied_embeddings and decoder.tied_embeddings:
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
