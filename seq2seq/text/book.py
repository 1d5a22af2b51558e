"""How a model from the book's notebook reads and predicts: all that differs from our own."""

from collections.abc import Sequence

from torch import Tensor

from seq2seq.text.alignment import Dependence
from seq2seq.text.codec import TextCodec
from seq2seq.text.notes import Note
from seq2seq.text.padding import pad
from seq2seq.text.reader import Reader, TryOut
from seq2seq.text.segment import Segment
from seq2seq.text.settings import BookSettings, TextSettings
from seq2seq.text.source import Source


class BookReader(Reader):
    """As `predict_seq2seq`: each line whole, with no text rules, in exactly `num_steps` steps."""

    def __init__(self, codec: TextCodec, rules: BookSettings) -> None:
        super().__init__(codec, rules.num_steps)
        self.num_steps = rules.num_steps
        self.masks_source, self.drifting = rules.masks_source, rules.drifting

    def split(self, text: str) -> list[Segment]:
        lines = text.split("\n")
        return [Segment("\n" * (n > 0), line, bool(line.strip())) for n, line in enumerate(lines)]

    def _read(self, sentence: str, attempt: int = 0) -> Source:
        if not sentence.strip():
            return Source(sentence, sentence)
        text, ids = self.codec.read(sentence)
        notes = (Note("truncated", str(self.num_steps)),) if len(ids) > self.num_steps + 1 else ()
        return Source(sentence, text, ids, notes=notes)

    def faults(self, source: Source, ids: Sequence[int]) -> list[str]:
        return []

    def batch(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        return pad(rows, self.codec.source.pad_id, self.num_steps)

    def max_steps(self, source_ids: Sequence[int]) -> int:
        return self.num_steps


def reader_for(
    config: TextSettings,
    codec: TextCodec,
    dependence: Dependence | None = None,
    try_out: TryOut | None = None,
) -> Reader:
    if config.book:
        return BookReader(codec, config.book)
    return Reader(codec, config.text.max_source_tokens, dependence, try_out)
