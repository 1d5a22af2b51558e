"""A checkpoint's `config.json` and `metrics.json`, and the model that a config describes."""

import math
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

import torch
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from torch import nn
from torch.overrides import TorchFunctionMode

from seq2seq.limits import MAX_BEAM_SIZE, MAX_SENTENCE_TOKENS
from seq2seq.model.attention_decoder import Seq2SeqAttentionDecoder
from seq2seq.model.cells import Cell
from seq2seq.model.decoder import OutputLayer, Seq2SeqDecoder
from seq2seq.model.encoder import Seq2SeqEncoder
from seq2seq.model.encoder_decoder import Decoder, EncoderDecoder
from seq2seq.views.notebook import Drawn

FORMAT_VERSION = 1
MAX_EXAMPLE_LENGTH = 500
_LATER_KEYS = {  # added to format 1 after its first release
    "architecture": {"cell", "encoder_hiddens", "output_layer"},
    "text": {"reverse_source"},
}

Language = Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$")]
TokenizerKind = Literal["sentencepiece", "words", "characters"]


class Record(BaseModel):
    """Immutable, and a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def first_problem(error: ValidationError) -> str:
    """One of pydantic's complaints, short enough for a one-line message."""
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"])[:80]
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


class Layers(Record):
    """An architecture, less the vocabulary sizes, which the tokenizer decides."""

    embed_size: int = Field(ge=1, le=8192)
    num_hiddens: int = Field(ge=1, le=8192)
    encoder_layers: int = Field(ge=1, le=16)
    decoder_layers: int = Field(ge=1, le=16)
    bidirectional: bool = False
    attention: bool | Literal["additive"] = False  # True is our dot-product attention
    tied_embeddings: bool = False
    cell: Cell = "gru"
    encoder_hiddens: int | None = Field(default=None, ge=1, le=8192)  # if not num_hiddens
    output_layer: OutputLayer = "linear"

    @property
    def encoder_units(self) -> int:
        return self.encoder_hiddens or self.num_hiddens

    @property
    def has_bridge(self) -> bool:
        return self.encoder_units != self.num_hiddens or self.decoder_layers > self.encoder_layers

    @model_validator(mode="after")
    def _fit_together(self) -> "Layers":
        if self.bidirectional and self.encoder_units % 2:
            raise ValueError("a bidirectional encoder needs an even num_hiddens")
        if self.attention == "additive" and (self.tied_embeddings or self.output_layer != "linear"):
            raise ValueError("the book's additive decoder has a linear output layer, with no tying")
        return self


class Architecture(Layers):
    source_vocab_size: int = Field(ge=4, le=1_000_000)
    target_vocab_size: int = Field(ge=4, le=1_000_000)

    def build(self, dropout: float = 0) -> EncoderDecoder:
        shared: dict[str, Any] = {
            "cell": self.cell,
            "embed_dropout": dropout,
            "tied_embeddings": self.tied_embeddings,
        }
        sizes = (self.source_vocab_size, self.embed_size, self.encoder_units, self.encoder_layers)
        encoder = Seq2SeqEncoder(*sizes, dropout, bidirectional=self.bidirectional, **shared)
        sizes = (self.target_vocab_size, self.embed_size, self.num_hiddens, self.decoder_layers)
        decoder: Decoder
        if self.attention == "additive":
            decoder = Seq2SeqAttentionDecoder(*sizes, dropout, cell=self.cell)
        else:
            decoder = Seq2SeqDecoder(
                *sizes, dropout, attention=self.attention, output_layer=self.output_layer, **shared
            )
        return EncoderDecoder(encoder, decoder)

    @torch.inference_mode(False)  # a tensor made there could never be trained
    def build_from(self, weights: Mapping[str, torch.Tensor]) -> EncoderDecoder:
        """The model with these weights, in fp32. A tied matrix is given once."""
        model = self._blank()
        loaded = {
            blank: nn.Parameter(weights[name].to(torch.float32, copy=True))
            for name, blank in model.named_parameters()
        }
        every_use = model.named_parameters(remove_duplicate=False)
        model.load_state_dict({name: loaded[blank] for name, blank in every_use}, assign=True)
        return model

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """Each weight's shape, found without allocating any."""
        return {name: tuple(weight.shape) for name, weight in self._blank().named_parameters()}

    def count_parameters(self) -> int:
        return sum(math.prod(shape) for shape in self.shapes().values())

    def _blank(self) -> EncoderDecoder:
        with torch.device("meta"), _NoInitialisation():
            return self.build()


class _NoInitialisation(TorchFunctionMode):
    """On the meta device, these fill nothing and spend a second on imports."""

    _FILLS = (nn.init.normal_, nn.init.uniform_, nn.init.kaiming_uniform_)

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        return None if func in self._FILLS else func(*args, **kwargs or {})


class TextRules(Record):
    tokenizer: TokenizerKind = "sentencepiece"
    # A longer sentence is translated clause by clause.
    max_source_tokens: int = Field(default=64, ge=4, le=MAX_SENTENCE_TOKENS)
    reverse_source: bool = False  # the model reads a sentence's last token first


class BookRules(Record):
    """Marks a model that reads as the book's does. The defaults are how its classes behave."""

    num_steps: int = Field(ge=1, le=MAX_SENTENCE_TOKENS)
    masks_source: bool = False  # the encoder skips its padding
    drifting: bool = True  # in prediction, the decoder re-reads its context from its state


class Example(Record):
    source: str = Field(max_length=MAX_EXAMPLE_LENGTH)
    target: str = Field(max_length=MAX_EXAMPLE_LENGTH)


class Config(Record):
    format_version: Literal[1] = 1
    source_language: Language | None = None
    target_language: Language | None = None
    architecture: Architecture
    text: TextRules = TextRules()
    book: BookRules | None = None
    beam_size: int = Field(default=1, ge=1, le=MAX_BEAM_SIZE)  # of the default search
    examples: tuple[Example, ...] = Field(default=(), max_length=16)

    def build_from(self, weights: Mapping[str, torch.Tensor]) -> EncoderDecoder:
        """The model with these weights, ready to translate."""
        model = self.architecture.build_from(weights).eval()
        model.encoder.skips_padding = self.masks_source
        return model

    def to_bytes(self) -> bytes:
        """Without the later keys that it does not use, so that earlier releases can open it."""
        unused = {}
        for name, keys in _LATER_KEYS.items():
            part = getattr(self, name)
            unused[name] = keys - part.model_dump(exclude_defaults=True).keys()
        return self.model_dump_json(indent=2, exclude=unused).encode() + b"\n"

    @property
    def masks_source(self) -> bool:
        return self.book is None or self.book.masks_source

    @property
    def languages(self) -> tuple[str | None, str | None]:
        return self.source_language, self.target_language


TRAINING_PAIRS = "training pairs"  # names scores of pairs that the model was trained on


class CurvePoint(Record):
    step: int
    sentences: int
    train_loss: float
    valid_loss: float | None = None
    valid_bleu: float | None = None
    valid_chrf: float | None = None


class Score(Record):
    bleu: float
    chrf: float
    sentences: int
    bleu_signature: str
    chrf_signature: str


class Metrics(Record, Drawn):
    scores: dict[str, Score] = {}
    curve: tuple[CurvePoint, ...] = ()

    def drawn(self) -> dict[str, object]:
        return dict(self) | {"held_out": TRAINING_PAIRS not in self.scores}

    def to_bytes(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode() + b"\n"
