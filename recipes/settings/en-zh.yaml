# One direction of chinese-base, with back-translated pairs.
source_language: en
target_language: zh
max_tokens: 48
source_noise: 0.15
steps: 6000
batch_tokens: 1000
batches_per_step: 3
learning_rate: 0.002
muon_learning_rate: 0.0007
warmup_steps: 100
decay_share: 0.9
weight_decay: 0.1
dropout: 0.2
validate_every: 400
