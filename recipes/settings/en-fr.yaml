vocab_size: 8000
rounds:
  - layers: {embed_size: 320, num_hiddens: 512, encoder_layers: 3, decoder_layers: 2,
             bidirectional: true, attention: true, tied_embeddings: true}
    mix: {public: 2020000, quantities: 220000, phrasebook_copies: 14}
    training: {steps: 12000, batch_tokens: 24000, max_tokens: 64, learning_rate: 0.0012,
               muon_learning_rate: 0.001, weight_decay: 0.03, dropout: 0.05, source_noise: 0.12,
               decay_share: 0.85, validate_every: 2000, keep_best_by: loss}
