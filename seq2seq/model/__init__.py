"""The textbook model: masking, attention, encoder, decoder and loss."""
