# From scratch, on everything: about 22 million sentences. Minutes on a GPU, a day on a CPU.
source_language: en
target_language: fr
layers: {embed_size: 320, num_hiddens: 512, encoder_layers: 3, decoder_layers: 2,
         bidirectional: true, attention: true, tied_embeddings: true}
vocab_size: 8000
max_tokens: 64
steps: 18700
batch_tokens: 24000
learning_rate: 0.0025
dropout: 0.05
validate_every: 1000
