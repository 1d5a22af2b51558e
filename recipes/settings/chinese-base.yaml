# One model for both directions. Both Chinese models start from it.
source_language: mul
target_language: mul
layers: {embed_size: 256, num_hiddens: 384, encoder_layers: 2, decoder_layers: 1,
         bidirectional: true, attention: true, tied_embeddings: true}
vocab_size: 8000
max_tokens: 48
source_noise: 0.15
steps: 5600
batch_tokens: 1000
batches_per_step: 3
learning_rate: 0.003
muon_learning_rate: 0.001
decay_share: 0.75
weight_decay: 0.1
dropout: 0.12
validate_every: 400
