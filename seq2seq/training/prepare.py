"""Before the first step: the validation split, the tokenizer and the model."""

import random
import zlib
from collections import Counter
from collections.abc import Callable, Sequence

from seq2seq.checkpoint.card import VALIDATION
from seq2seq.checkpoint.config import (
    MAX_EXAMPLE_LENGTH,
    TRAINING_PAIRS,
    Architecture,
    BookRules,
    Config,
    Example,
    TextRules,
)
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import TrainingError
from seq2seq.text.codec import WORD_LISTS, TextCodec
from seq2seq.text.normalize import is_chinese, normalize
from seq2seq.text.tokenizers import LIST_TOKENIZERS, SPECIAL_TOKENS, PieceTokenizer, train_pieces
from seq2seq.training.batches import Examples, roughen
from seq2seq.training.pairs import GivenPairs, checked_pairs
from seq2seq.training.settings import Settings

_TOKENIZER_PAIRS = 200_000
_VALID_PAIRS = 1000
_VALID_SHARE = 0.05
_FEWEST_TO_SPLIT = 500
_EXAMPLES = 4


def hold_out(pairs: Sequence[Pair], say: Callable[[str], None]) -> tuple[list[Pair], list[Pair]]:
    """Training and validation pairs. All translations of a source fall on one side."""
    threshold = min(_VALID_SHARE, _VALID_PAIRS / len(pairs)) * 2**32
    held = [zlib.crc32(source.lower().encode()) < threshold for source, _ in pairs]
    if len(pairs) < _FEWEST_TO_SPLIT or not 0 < sum(held) < len(pairs):
        say("Too few pairs to hold any out.")
        return list(pairs), list(pairs[:_VALID_PAIRS])
    say(f"Holding out {sum(held):,} pairs for validation.")
    return (
        [pair for pair, is_held in zip(pairs, held, strict=True) if not is_held],
        [pair for pair, is_held in zip(pairs, held, strict=True) if is_held],
    )


def name_of_scores(pairs: Sequence[Pair], valid: Sequence[Pair], say: Callable[[str], None]) -> str:
    """Scores on `valid` are no validation if the model is trained on most of it."""
    distinct = set(valid)
    seen = len(distinct.intersection(pairs))
    if seen:
        say(f"{seen:,} of the {len(distinct):,} pairs that are scored are also trained on.")
    return TRAINING_PAIRS if seen * 2 > len(distinct) else VALIDATION


def starting_point(
    pairs: Sequence[Pair], settings: Settings, parent: Checkpoint | None
) -> Checkpoint:
    """A fresh model with a new tokenizer, or a copy of `parent`."""
    sample = random.Random(settings.seed).sample(pairs, min(len(pairs), _TOKENIZER_PAIRS))
    languages = list(settings.languages(parent.config if parent else None))
    if parent:
        if settings.num_steps or settings.reverse_source:
            raise TrainingError(
                "A fine-tuned model reads as its parent does, so leave out num_steps, "
                "reverse_source and the masks."
            )
        tokenizer, architecture = parent.codec.serialized, parent.config.architecture
        rules, book = parent.config.text, parent.config.book
    else:
        for side in (0, 1):
            if not languages[side] and is_chinese([pair[side] for pair in sample]):
                languages[side] = "zh"
        texts = [(normalize(a, languages[0]), normalize(b, languages[1])) for a, b in sample]
        tokenizer, sources, targets = _vocabulary(texts, settings)
        architecture = Architecture(
            **settings.layers.model_dump(), source_vocab_size=sources, target_vocab_size=targets
        )
        rules = TextRules(tokenizer=settings.tokenizer, reverse_source=settings.reverse_source)
        book = None
        if steps := settings.num_steps:
            book = BookRules(num_steps=steps, masks_source=settings.mask_source, drifting=False)
    # Any pairs of up to 60 characters, or else the shortest that an example may be.
    by_length = sorted(sample[:100], key=lambda pair: max(60, *map(len, pair)))
    short = [pair for pair in by_length[:_EXAMPLES] if max(map(len, pair)) <= MAX_EXAMPLE_LENGTH]
    config = Config(
        source_language=languages[0],
        target_language=languages[1],
        architecture=architecture,
        text=rules.model_copy(update={"max_source_tokens": settings.max_tokens}),
        book=book,
        examples=tuple(Example(source=a, target=b) for a, b in short),
    )
    if parent:
        config = config.model_copy(update={"beam_size": parent.config.beam_size})
    model = architecture.build(settings.dropout)
    model.encoder.skips_padding = config.masks_source
    if parent:
        model.load_state_dict(parent.model.state_dict())
    return Checkpoint(config, model, TextCodec(config, tokenizer))


def training_examples(
    pairs: Sequence[Pair], current: Checkpoint, settings: Settings, say: Callable[[str], None]
) -> Examples:
    rough = roughen(pairs, settings.source_noise, settings.seed)
    examples = Examples.for_model(rough, current, settings.max_tokens, settings.mask_loss)
    if not examples:
        limit = "num_steps" if current.config.book else "max_tokens"
        raise TrainingError(f"Every pair is longer than {limit}, {examples.max_tokens}.")
    if len(examples) < len(pairs):
        say(f"Left out {len(pairs) - len(examples):,} pairs over {examples.max_tokens} tokens.")
    parameters = sum(weight.numel() for weight in current.model.parameters())
    say(
        f"Training {parameters:,} parameters on {len(examples):,} pairs, "
        f"with a vocabulary of {len(current.codec.target.tokens):,}."
    )
    return examples


def anchor_examples(
    anchors: GivenPairs | None, current: Checkpoint, parent: Checkpoint | None, settings: Settings
) -> Examples:
    if anchors is not None and parent is None:
        raise TrainingError("anchors hold a model to its parent, so name a parent too.")
    pairs = [] if anchors is None else checked_pairs(anchors, "anchors")
    rough = roughen(pairs, settings.source_noise, settings.seed)
    examples = Examples.for_model(rough, current, settings.max_tokens)
    if pairs and not examples:
        raise TrainingError(f"Every anchor is longer than {examples.max_tokens} tokens.")
    return examples


def _vocabulary(pairs: Sequence[Pair], settings: Settings) -> tuple[bytes, int, int]:
    """A tokenizer's file, and how many source and target tokens it has."""
    both = [text for pair in pairs for text in pair]
    if settings.tokenizer == "sentencepiece":
        pieces = train_pieces(both, settings.vocab_size)
        size = len(PieceTokenizer(pieces).tokens)
        return pieces, size, size

    def commonest(texts: Sequence[str]) -> list[str]:
        split = LIST_TOKENIZERS[settings.tokenizer].split
        counts = Counter(token for text in texts for token in split(text))
        tokens = dict.fromkeys([*SPECIAL_TOKENS, *(token for token, _ in counts.most_common())])
        return list(tokens)[: settings.vocab_size]

    sides = (both, both) if settings.layers.tied_embeddings else (both[0::2], both[1::2])
    source, target = map(commonest, sides)
    return WORD_LISTS.dump_json({"source": source, "target": target}), len(source), len(target)
