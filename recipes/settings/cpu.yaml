# About an hour of one core each, on top of the model given with --from.
en-zh:
  rounds:
    - mix: {public: 170000, tatoeba: 60000, quantities: 30000, phrasebook_copies: 18, longest: 160}
      training: &training
        {steps: 780, decay_share: 0.9, validate_every: 390, batch_tokens: 1200, batches_per_step: 4,
         max_tokens: 64, learning_rate: 0.0014, muon_learning_rate: 0.001, weight_decay: 0.05,
         dropout: 0.05, warmup_steps: 30, source_noise: 0.12, keep_best_by: loss}
      earlier_share: 0.4
zh-en:
  rounds:
    - mix: {public: 330000, tatoeba: 130000, quantities: 50000, phrasebook_copies: 22, longest: 160}
      training: {<<: *training, steps: 950, decay_share: 0.85, validate_every: 475,
                 learning_rate: 0.0016, muon_learning_rate: 0.0012}
      earlier_share: 0.4
en-fr:
  rounds:
    - anchored: true
      mix: {public: 150000, quantities: 22000, phrasebook_copies: 22}
      training: {steps: 1100, decay_share: 0.8, validate_every: 400, batch_tokens: 1000,
                 learning_rate: 0.0005, weight_decay: 0, warmup_steps: 40, source_noise: 0.12,
                 keep_best_by: loss}
      earlier_share: 0.2
