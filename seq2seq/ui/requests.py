"""What all the page's requests share."""

from collections.abc import Hashable, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field, ValidationError

from seq2seq import limits
from seq2seq.checkpoint.config import Record, first_problem
from seq2seq.decoding.trace import TokenIds
from seq2seq.errors import InputError, Seq2SeqError
from seq2seq.text.segment import Segment, sentences_of
from seq2seq.translator import Translator

Text = Annotated[
    str, AfterValidator(lambda text: limits.check_text(text, limits.MAX_REQUEST_CHARACTERS))
]


def validated[Kind: Record](kind: type[Kind], fields: dict[str, Any]) -> Kind:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        if isinstance(cause, Seq2SeqError):
            raise cause from None
        raise InputError(f"The request is not valid ({first_problem(error)}).") from None


class Request(Record):
    """One view. Its fields are validated, then `answer` or `answer_all` runs on a worker."""

    view: ClassVar[str]
    model: str = Field(default="", max_length=300)  # empty for the host's model

    def cost(self, translator: Translator) -> int:
        """Roughly the work, as bytes of text translated greedily."""
        return 0

    def answer(self, translator: Translator) -> Any:
        raise NotImplementedError

    def batch_key(self) -> Hashable:
        """Waiting requests with the same key and model go to `answer_all` together."""
        return id(self)

    @classmethod
    def answer_all(cls, requests: Sequence[Any], translator: Translator) -> list[Any]:
        return [request.answer(translator) for request in requests]


class TextRequest(Request):
    text: Text
    beam_size: int | None = Field(default=None, strict=True)

    def cost(self, translator: Translator) -> int:
        size = len(self.text.encode(errors="replace"))
        return size * (3 + translator.beam_size(self.beam_size)) // 4


class SentenceRequest(TextRequest):
    """About one sentence of the text: by default the last, which is the one being typed."""

    sentence: int | None = Field(default=None, ge=0)
    prefix: list[int] = Field(default=[], max_length=limits.MAX_SENTENCE_TOKENS)

    def cost(self, translator: Translator) -> int:
        return super().cost(translator) + 4 * len(self.prefix)

    def pick(self, segments: list[Segment]) -> tuple[list[str], int]:
        """The sentences, and the chosen one's index: -1 if there are none."""
        sentences = sentences_of(segments)
        last = len(sentences) - 1
        return sentences, last if self.sentence is None else min(self.sentence, last)

    def chosen(self, translator: Translator) -> str:
        sentences, index = self.pick(translator.split(self.text))
        if not sentences:
            raise InputError("Type a sentence to see this.", "no_words")
        translator.read_strictly(sentences[index])
        return sentences[index]


class AboutTranslation(SentenceRequest):
    """`target` is the translation that the page already has, which saves searching again."""

    target: list[int] = Field(max_length=limits.MAX_SENTENCE_TOKENS)

    def cost(self, translator: Translator) -> int:
        return max(len(self.text.encode(errors="replace")), 4 * len(self.target))

    def token_ids(self, translator: Translator) -> TokenIds:
        source = translator.read_strictly(self.chosen(translator))
        if not self.target:
            raise InputError("There is no translation to look into.")
        translator.check_forced(self.target)
        return TokenIds(source.ids, self.target)
