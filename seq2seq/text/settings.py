"""The part of a checkpoint's config that decides how text is read."""

from typing import Protocol


class _Rules(Protocol):
    @property
    def tokenizer(self) -> str: ...
    @property
    def max_source_tokens(self) -> int: ...
    @property
    def reverse_source(self) -> bool: ...


class _Sizes(Protocol):
    source_vocab_size: int
    target_vocab_size: int


class BookSettings(Protocol):
    num_steps: int
    masks_source: bool
    drifting: bool


class TextSettings(Protocol):
    @property
    def languages(self) -> tuple[str | None, str | None]: ...
    @property
    def text(self) -> _Rules: ...
    @property
    def architecture(self) -> _Sizes: ...
    @property
    def book(self) -> BookSettings | None: ...
