# A short second stage on top of en-fr-base.
source_language: en
target_language: fr
max_tokens: 64
source_noise: 0.15
steps: 300
batch_tokens: 1000
batches_per_step: 4
learning_rate: 0.0003
warmup_steps: 25
decay_share: 0.9
weight_decay: 0.01
dropout: 0.05
validate_every: 50
keep_best_by: loss  # chrF moves less over this stage than it does by chance
