# The book's architecture, from scratch on Tatoeba.
source_language: en
target_language: fr
layers: {embed_size: 128, num_hiddens: 320, encoder_layers: 2, decoder_layers: 2}
vocab_size: 4000
max_tokens: 64
steps: 3300
batch_tokens: 12000
learning_rate: 0.004
muon_learning_rate: 0.004
weight_decay: 0.1
dropout: 0.15
