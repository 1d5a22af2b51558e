# About an hour of one core each, on top of the model given with --from.
en-zh:
  rounds:
    - mix: {public: 330000, tatoeba: 170000, quantities: 70000, phrasebook_copies: 16, longest: 160}
      training: &training
        {steps: 1150, decay_share: 0.8, validate_every: 300, batch_tokens: 1200, batches_per_step: 4,
         max_tokens: 64, learning_rate: 0.002, muon_learning_rate: 0.0014, weight_decay: 0.05,
         dropout: 0.05, warmup_steps: 30, source_noise: 0.12, keep_best_by: loss}
      earlier_share: 0.3
zh-en:
  rounds:
    - mix: {public: 420000, tatoeba: 260000, quantities: 90000, phrasebook_copies: 22, longest: 160}
      training: {<<: *training, steps: 1200}
      earlier_share: 0.3
