vocab_size: 4000
rounds:
  # The book's architecture, on short sentences only: one context vector cannot hold a long one.
  - layers: {embed_size: 128, num_hiddens: 320, encoder_layers: 2, decoder_layers: 2}
    mix: {public: 1100000, tatoeba: 100000, quantities: 110000, phrasebook_copies: 12, longest: 70}
    training: {steps: 6000, batch_tokens: 20000, max_tokens: 32, learning_rate: 0.003,
               muon_learning_rate: 0.003, weight_decay: 0.03, dropout: 0.03, source_noise: 0.12,
               validate_every: 1000, keep_best_by: loss}
