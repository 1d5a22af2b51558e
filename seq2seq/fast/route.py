"""The quick route through a model."""

from seq2seq.model.encoder_decoder import EncoderDecoder


def accelerate(model: EncoderDecoder) -> EncoderDecoder:
    """What to call for inference. The layers still hold the quick route themselves."""
    return model
