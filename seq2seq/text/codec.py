"""A checkpoint's text rules and tokenizers, applied in both directions."""

from collections.abc import Sequence

from pydantic import TypeAdapter
from torch import Tensor

from seq2seq.errors import CheckpointError
from seq2seq.text.normalize import is_chinese, normalize, sentence_case, tidy_spaces
from seq2seq.text.padding import pad
from seq2seq.text.settings import TextSettings
from seq2seq.text.tokenizers import LIST_TOKENIZERS, PieceTokenizer, Tokenizer

Span = tuple[int, int]
WORD_LISTS = TypeAdapter(dict[str, list[str]])


class TextCodec:
    """`serialized` is `tokenizer.model`: a SentencePiece model, or JSON with two word lists."""

    source: Tokenizer
    target: Tokenizer

    def __init__(self, config: TextSettings, serialized: bytes) -> None:
        self.source_language, self.target_language = config.languages
        self.serialized = serialized
        self.reverse_source = config.text.reverse_source
        try:
            if kind := LIST_TOKENIZERS.get(config.text.tokenizer):
                lists = WORD_LISTS.validate_json(serialized)
                self.source, self.target = kind(lists["source"]), kind(lists["target"])
            else:
                self.source = self.target = PieceTokenizer(serialized)
        except (RuntimeError, ValueError, KeyError) as error:
            raise CheckpointError("The tokenizer is damaged or of another kind.") from error
        sizes = (config.architecture.source_vocab_size, config.architecture.target_vocab_size)
        if (len(self.source.tokens), len(self.target.tokens)) != sizes:
            raise CheckpointError("The tokenizer and the model have different vocabulary sizes.")

    def read(self, sentence: str) -> tuple[str, list[int]]:
        """The source as the model reads it, and its ids with <eos>."""
        text = normalize(sentence, self.source_language)
        ids = self.source.encode(text)
        if text.isupper() and not is_chinese([text]):
            # Capitals shatter into rare tokens. An acronym that the model knows does not.
            calm = sentence_case(text)
            calm_ids = self.source.encode(calm)
            if len(calm_ids) < len(ids):
                text, ids = calm, calm_ids
        return text, [*(reversed(ids) if self.reverse_source else ids), self.source.eos_id]

    def lacks(self, text: str) -> bool:
        """Whether a source with this text in it would be spelt in bytes."""
        ids = self.source.encode(normalize(text, self.source_language))
        return not self.source.byte_ids.isdisjoint(ids)

    def target_ids(self, translation: str) -> list[int]:
        text = normalize(translation, self.target_language)
        return [*self.target.encode(text), self.target.eos_id]

    def source_batch(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Padded sources, and their valid_len."""
        return pad(rows, self.source.pad_id)

    def write(self, ids: Sequence[int]) -> str:
        return tidy_spaces("".join(self.target.surfaces(ids)), self.target_language)

    def spans(self, ids: Sequence[int], text: str) -> list[Span]:
        """Where each token stands in `text`, which is `write(ids)`, without the space before it."""
        places = [place for place, letter in enumerate(text) if not letter.isspace()]
        spans, used, end = [], 0, 0
        for surface in self.target.surfaces(ids):
            count = len("".join(surface.split()))
            start, end = (places[used], places[used + count - 1] + 1) if count else (end, end)
            spans.append((start, end))
            used += count
        return spans
