# From scratch on Tatoeba.
source_language: zh
target_language: en
layers: {embed_size: 192, num_hiddens: 320, encoder_layers: 2, decoder_layers: 1,
         bidirectional: true, attention: true, tied_embeddings: true}
vocab_size: 6000
max_tokens: 64
steps: 2800
batch_tokens: 6000
learning_rate: 0.004
muon_learning_rate: 0.004
weight_decay: 0.2
dropout: 0.3
