# Sized for a GPU. These rounds have been rehearsed on small data, and never run in full.
# The French ones are meant to start --from the bundled models.
en-zh: &chinese
  vocab_size: 11000
  rounds:
    # Two teachers, too large to bundle, learn the public pairs.
    - layers: {embed_size: 512, num_hiddens: 1024, encoder_layers: 2, decoder_layers: 2,
               bidirectional: true, attention: true, tied_embeddings: true}
      mix: {public: 850000, conversation: 120000, quantities: 50000, phrasebook_copies: 4}
      training: {steps: 6000, batch_tokens: 16000, max_tokens: 80, learning_rate: 0.002,
                 muon_learning_rate: 0.0015, weight_decay: 0.15, dropout: 0.2, warmup_steps: 200,
                 label_smoothing: 0.1, source_noise: 0.05, validate_every: 2000, keep_best_by: chrf}
    # Each small model learns from both: its own direction's teacher, and the other's backwards.
    - layers: {embed_size: 256, num_hiddens: 512, encoder_layers: 2, decoder_layers: 1,
               bidirectional: true, attention: true, tied_embeddings: true}
      teachers: 1
      mix: {public: 1100000, tatoeba: 60000, made_from_english: 1400000, made_into_english: 350000,
            conversation: 250000, everyday: 150000, quantities: 260000, phrasebook_copies: 14}
      training: {steps: 20000, batch_tokens: 20000, max_tokens: 80, learning_rate: 0.004,
                 muon_learning_rate: 0.0025, weight_decay: 0.06, dropout: 0.05, warmup_steps: 200,
                 source_noise: 0.12, validate_every: 2500, keep_best_by: loss}
    # A short polish, with more of what people wrote.
    - teachers: 1
      mix: {public: 500000, tatoeba: 110000, made_from_english: 250000, made_into_english: 40000,
            conversation: 180000, everyday: 60000, quantities: 110000, phrasebook_copies: 12}
      training: {steps: 1500, batch_tokens: 20000, max_tokens: 80, learning_rate: 0.0007,
                 muon_learning_rate: 0.0005, weight_decay: 0.06, dropout: 0.1, warmup_steps: 50,
                 decay_share: 0.9, source_noise: 0.15, validate_every: 500, keep_best_by: loss}
zh-en: *chinese
en-fr:
  vocab_size: 8000
  rounds:
    - layers: {embed_size: 320, num_hiddens: 512, encoder_layers: 3, decoder_layers: 2,
               bidirectional: true, attention: true, tied_embeddings: true}
      mix: {public: 2020000, quantities: 220000, phrasebook_copies: 14}
      training: {steps: 12000, batch_tokens: 24000, max_tokens: 64, learning_rate: 0.0012,
                 muon_learning_rate: 0.001, weight_decay: 0.03, dropout: 0.05, source_noise: 0.12,
                 decay_share: 0.85, validate_every: 2000, keep_best_by: loss}
en-fr-classic:
  vocab_size: 4000
  rounds:
    # The book's architecture, on short sentences only: one context vector cannot hold a long one.
    - layers: {embed_size: 128, num_hiddens: 320, encoder_layers: 2, decoder_layers: 2}
      mix: {public: 1100000, tatoeba: 100000, quantities: 110000, phrasebook_copies: 12, longest: 70}
      training: {steps: 6000, batch_tokens: 20000, max_tokens: 32, learning_rate: 0.003,
                 muon_learning_rate: 0.003, weight_decay: 0.03, dropout: 0.03, source_noise: 0.12,
                 validate_every: 1000, keep_best_by: loss}
