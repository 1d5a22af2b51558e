"""Before the first step: the validation split, the tokenizer and the model."""

import random
import zlib
from collections.abc import Callable, Sequence

from seq2seq.checkpoint.card import TRAINING_PAIRS, VALIDATION
from seq2seq.checkpoint.config import Architecture, Config, Example, TextRules
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import TrainingError
from seq2seq.text.codec import TextCodec
from seq2seq.text.normalize import is_chinese, normalize
from seq2seq.text.tokenizers import PieceTokenizer, train_pieces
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
        if parent.config.book:
            raise TrainingError("A model from the book's notebook cannot be fine-tuned here.")
        tokenizer, architecture = parent.codec.serialized, parent.config.architecture
    else:
        for side in (0, 1):
            if not languages[side] and is_chinese([pair[side] for pair in sample]):
                languages[side] = "zh"
        texts = (normalize(pair[side], languages[side]) for pair in sample for side in (0, 1))
        tokenizer = train_pieces(texts, settings.vocab_size)
        size = len(PieceTokenizer(tokenizer).tokens)
        architecture = Architecture(
            **settings.layers.model_dump(), source_vocab_size=size, target_vocab_size=size
        )
    short = [pair for pair in sample[:100] if max(map(len, pair)) <= 60][:_EXAMPLES]
    config = Config(
        source_language=languages[0],
        target_language=languages[1],
        architecture=architecture,
        text=TextRules(max_source_tokens=settings.max_tokens),
        examples=tuple(Example(source=a, target=b) for a, b in short),
    )
    model = architecture.build(settings.dropout)
    if parent:
        model.load_state_dict(parent.model.state_dict())
    return Checkpoint(config, model, TextCodec(config, tokenizer))
