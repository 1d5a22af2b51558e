# Half an hour to one and a half hours of one core each, on top of the model given with --from.
en-zh:
  rounds:
    - mix: {public: 90000, tatoeba: 50000, conversation: 165000, everyday: 18000, quantities: 15000,
            phrasebook_copies: 9, longest: 140}
      training: &training
        {steps: 767, decay_share: 0.9, validate_every: 400, batch_tokens: 1200, batches_per_step: 4,
         max_tokens: 64, learning_rate: 0.001, muon_learning_rate: 0.0007, weight_decay: 0.05,
         dropout: 0.05, warmup_steps: 30, source_noise: 0.12, keep_best_by: loss}
      earlier_share: 0.5
zh-en:
  rounds:
    - teachers: bundled
      teacher_sentences: 330000
      mix: {public: 160000, tatoeba: 90000, made_from_english: 25000, conversation: 220000,
            everyday: 25000, quantities: 22000, phrasebook_copies: 12, longest: 140}
      training: {<<: *training, steps: 1298, decay_share: 1, learning_rate: 0.0012,
                 muon_learning_rate: 0.0008}
en-fr:
  rounds:
    - anchored: true
      mix: {public: 150000, quantities: 22000, phrasebook_copies: 22}
      training: {steps: 1100, decay_share: 0.8, validate_every: 400, batch_tokens: 1000,
                 learning_rate: 0.0005, weight_decay: 0, warmup_steps: 40, source_noise: 0.12,
                 keep_best_by: loss}
      earlier_share: 0.2
en-fr-classic:
  rounds:
    - mix: {public: 45000, tatoeba: 55000, quantities: 16000, phrasebook_copies: 22, longest: 70}
      training: &classic
        {steps: 1200, decay_share: 0.9, validate_every: 600, batch_tokens: 1000, batches_per_step: 2,
         max_tokens: 32, learning_rate: 0.001, muon_learning_rate: 0.0006, weight_decay: 0.01,
         dropout: 0.03, warmup_steps: 40, source_noise: 0.12, keep_best_by: loss}
      earlier_share: 0.25
    - mix: {public: 8000, tatoeba: 70000, quantities: 2000, phrasebook_copies: 8, longest: 70}
      training: {<<: *classic, steps: 500, learning_rate: 0.0004, muon_learning_rate: 0.0002,
                 warmup_steps: 20}
