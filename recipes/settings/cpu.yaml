# One to one and a half hours of one core each, on top of the model given with --from.
en-zh:
  rounds:
    - mix: {public: 125000, tatoeba: 42000, everyday: 42000, quantities: 17000, phrasebook_copies: 9,
            longest: 160}
      training: &training
        {steps: 850, decay_share: 0.9, validate_every: 425, batch_tokens: 1200, batches_per_step: 4,
         max_tokens: 64, learning_rate: 0.0012, muon_learning_rate: 0.0009, weight_decay: 0.05,
         dropout: 0.05, warmup_steps: 30, source_noise: 0.12, keep_best_by: loss}
      earlier_share: 0.3
zh-en:
  rounds:
    - mix: {public: 200000, tatoeba: 75000, everyday: 55000, quantities: 26000, phrasebook_copies: 11,
            longest: 160}
      training: {<<: *training, steps: 1250, validate_every: 400, learning_rate: 0.0013,
                 muon_learning_rate: 0.001}
      earlier_share: 0.3
en-fr:
  rounds:
    - anchored: true
      mix: {public: 150000, quantities: 22000, phrasebook_copies: 22}
      training: {steps: 1100, decay_share: 0.8, validate_every: 400, batch_tokens: 1000,
                 learning_rate: 0.0005, weight_decay: 0, warmup_steps: 40, source_noise: 0.12,
                 keep_best_by: loss}
      earlier_share: 0.2
