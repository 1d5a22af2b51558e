# A third stage on top of en-zh: its model-made pairs are by the second stages.
source_language: en
target_language: zh
max_tokens: 48
source_noise: 0.15
steps: 4800
batch_tokens: 1000
batches_per_step: 3
learning_rate: 0.0015
muon_learning_rate: 0.0009
warmup_steps: 100
decay_share: 0.95
weight_decay: 0.1
dropout: 0.12
validate_every: 300
keep_best_by: loss  # 608 validation sentences are too few for chrF to choose by
