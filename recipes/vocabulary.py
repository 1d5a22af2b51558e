"""A tokenizer, and a new model on it, with whatever an older model can pass on to it."""

from collections.abc import Iterable

import regex
import torch

from seq2seq.checkpoint.config import Architecture, Config, Layers
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.errors import TrainingError
from seq2seq.text.codec import TextCodec
from seq2seq.text.tokenizers import WORD_START, PieceTokenizer, Tokenizer, train_pieces

_ROW_A_TOKEN = ("embedding.weight", "dense.weight", "dense.bias")
_COVERAGE = 0.99997  # some 5,000 Han characters, and signs as rare as £
# The mixes teach other signs too seldom. With no token, they are left to the text rules.
_UNTAUGHT = regex.compile(
    r"[^\p{Han}A-Za-z0-9àâçèéêëîïôùûœÀÂÇÈÉÊÔ .,:;?!'\"()/%&$€£¥°«»–—·，。：；？！（）、《》-]"
)


def make_tokenizer(texts: Iterable[str], size: int) -> bytes:
    return train_pieces((_UNTAUGHT.sub(" ", text) for text in texts), size, _COVERAGE)


def new_model(
    tokenizer: bytes, layers: Layers, languages: tuple[str, str], older: Checkpoint | None = None
) -> Checkpoint:
    size = len(PieceTokenizer(tokenizer).tokens)
    sizes = {"source_vocab_size": size, "target_vocab_size": size}
    architecture = Architecture.model_validate(layers.model_dump() | sizes)
    config = Config(
        source_language=languages[0], target_language=languages[1], architecture=architecture
    )
    torch.manual_seed(0)
    new = Checkpoint(config, architecture.build(), TextCodec(config, tokenizer))
    if older:
        if older.config.architecture.model_copy(update=sizes) != architecture:
            raise TrainingError("The model to start from has other layers than the first round's.")
        spellings = [_spell(token, older.codec.target) for token in new.codec.target.tokens]
        weights = older.model.state_dict()
        for name in [name for name in weights if name.endswith(_ROW_A_TOKEN)]:
            weights[name] = torch.stack([weights[name][ids].mean(dim=0) for ids in spellings])
        new.model.load_state_dict(weights)
    return new


def _spell(token: str, older: Tokenizer) -> list[int]:
    """The older vocabulary's ids for a token: its own, or else those of its parts."""
    if token in older.tokens:
        return [older.tokens.index(token)]
    # A digit is always a token of its own, so what follows one is read as the middle of a word.
    return older.encode("0" + token.replace(WORD_START, " "))[len(older.encode("0")) :]
