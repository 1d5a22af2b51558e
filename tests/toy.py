"""A task that a tiny model learns in seconds: number words into French."""

import random

from seq2seq.training.settings import Settings

WORDS = {"one": "un", "two": "deux", "three": "trois", "four": "quatre", "seven": "sept"}
WORDS |= {"five": "cinq", "eight": "huit", "nine": "neuf", "ten": "dix", "twelve": "douze"}
LAYERS = {"embed_size": 24, "num_hiddens": 48, "encoder_layers": 1, "decoder_layers": 1}
LAYERS |= {"bidirectional": True, "attention": True, "tied_embeddings": True}
SETTINGS = Settings(
    layers=LAYERS,
    vocab_size=400,
    steps=300,
    batch_tokens=250,
    learning_rate=0.01,
    warmup_steps=10,
    validate_every=100,
    source_noise=0,
    precision="fp32",
)


def pairs(count, seed=0):
    generator = random.Random(seed)
    sentences = [generator.sample(list(WORDS), generator.randint(1, 5)) for _ in range(count)]
    return [(" ".join(words), " ".join(WORDS[word] for word in words)) for words in sentences]


def write(path, rows):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in rows), encoding="utf-8")
    return path
