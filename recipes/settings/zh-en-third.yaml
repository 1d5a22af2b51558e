# A third stage on top of zh-en: its model-made Chinese is by the finished en-zh.
source_language: zh
target_language: en
max_tokens: 48
source_noise: 0.15
steps: 6000
batch_tokens: 1000
batches_per_step: 3
learning_rate: 0.0015
muon_learning_rate: 0.0009
warmup_steps: 100
decay_share: 0.95
weight_decay: 0.1
dropout: 0.1
validate_every: 300
keep_best_by: loss  # 608 validation sentences are too few for chrF to choose by
