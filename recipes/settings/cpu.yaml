# About an hour of one core each, on top of the model given with --from.
en-zh:
  rounds:
    - mix: &mix {public: 170000, tatoeba: 190000, quantities: 55000, phrasebook_copies: 12, longest: 140}
      training: &training
        {steps: 800, decay_share: 0.75, validate_every: 200, batch_tokens: 1200, batches_per_step: 4,
         max_tokens: 64, learning_rate: 0.0025, muon_learning_rate: 0.0016, weight_decay: 0.05,
         dropout: 0.05, warmup_steps: 30, source_noise: 0.12, keep_best_by: loss}
zh-en:
  rounds:
    - mix: *mix
      training: {<<: *training, steps: 1150, decay_share: 0.7, validate_every: 230}
    - mix: {public: 5000, tatoeba: 56000, quantities: 3000, phrasebook_copies: 2, longest: 140}
      training: {<<: *training, steps: 120, decay_share: 0.9, validate_every: 120, warmup_steps: 10,
                 learning_rate: 0.0008, muon_learning_rate: 0.0006}
