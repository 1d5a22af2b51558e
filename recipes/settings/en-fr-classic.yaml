# A second stage on top of en-fr-classic-base.
source_language: en
target_language: fr
max_tokens: 32
source_noise: 0.1
steps: 360
batch_tokens: 1300
batches_per_step: 4
learning_rate: 0.001
muon_learning_rate: 0.001
warmup_steps: 25
decay_share: 0.85
weight_decay: 0.03
dropout: 0.03
validate_every: 60
