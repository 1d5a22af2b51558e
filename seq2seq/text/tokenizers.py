"""The tokenizers, behind one interface: SentencePiece, the book's word lists, and characters."""

import codecs
import io
import re
from collections.abc import Iterable, Sequence
from typing import Protocol

import sentencepiece

SPECIAL_TOKENS = ("<pad>", "<unk>", "<bos>", "<eos>")
WORD_START = "▁"


class Tokenizer(Protocol):
    tokens: list[str]
    pad_id: int
    bos_id: int
    eos_id: int
    never_emitted: list[int]
    byte_ids: frozenset[int]  # what spells a character that the vocabulary lacks

    def encode(self, text: str) -> list[int]:
        """Ids without <eos>. Typed text never becomes a control token."""

    def surfaces(self, ids: Sequence[int]) -> list[str]:
        """What each token adds to the text."""


class PieceTokenizer:
    pad_id, unk_id, bos_id, eos_id = range(4)

    def __init__(self, serialized: bytes) -> None:
        self._pieces = sentencepiece.SentencePieceProcessor(model_proto=serialized)
        self.tokens: list[str] = self._pieces.id_to_piece(list(range(len(self._pieces))))
        pieces = self._pieces
        if (pieces.pad_id(), pieces.unk_id(), pieces.bos_id(), pieces.eos_id()) != (0, 1, 2, 3):
            raise ValueError(f"its first tokens must be {' '.join(SPECIAL_TOKENS)}")
        self.tokens[:4] = SPECIAL_TOKENS  # the book's names, whatever the file calls them
        self.byte_ids = frozenset(filter(pieces.is_byte, range(len(pieces))))
        self._bytes = [
            bytes.fromhex(token[3:5])
            if index in self.byte_ids
            else token.replace(WORD_START, " ").encode()
            for index, token in enumerate(self.tokens)
        ]
        self._bytes[:4] = [b""] * 4
        self._surfaces = [raw.decode(errors="ignore") for raw in self._bytes]
        controls = [index for index, raw in enumerate(self._bytes) if b"\0" <= raw < b" "]
        self.never_emitted = [self.pad_id, self.unk_id, self.bos_id, *controls]

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self._pieces.encode(text)
        return ids

    def surfaces(self, ids: Sequence[int]) -> list[str]:
        if self.byte_ids.isdisjoint(ids):
            return [self._surfaces[index] for index in ids]
        # A rare character comes byte by byte; bytes that never add up to one are left out.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        return [decoder.decode(self._bytes[index]) for index in ids]


def train_pieces(texts: Iterable[str], vocab_size: int, coverage: float = 0.9998) -> bytes:
    """A BPE model of at most `vocab_size` tokens, or as many as the characters need."""
    sample = list(texts)
    characters = len(set("".join(sample)))
    serialized = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sample),
        model_writer=serialized,
        model_type="bpe",
        vocab_size=max(vocab_size, characters + 256 + len(SPECIAL_TOKENS) + 1),
        hard_vocab_limit=False,
        byte_fallback=True,
        split_digits=True,
        character_coverage=coverage,
        normalization_rule_name="identity",
        num_threads=1,  # with more, the result depends on the machine
        minloglevel=2,
        pad_id=PieceTokenizer.pad_id,
        unk_id=PieceTokenizer.unk_id,
        bos_id=PieceTokenizer.bos_id,
        eos_id=PieceTokenizer.eos_id,
    )
    return serialized.getvalue()


class WordTokenizer:
    """The book's rule: lower case, a space before , . ! ? and one token a word."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.pad_id, self.unk_id, self.eos_id = map(tokens.index, ("<pad>", "<unk>", "<eos>"))
        # Only a target needs <bos>, and the English edition's source vocabulary has none.
        self.bos_id = tokens.index("<bos>" if "<bos>" in tokens else "<unk>")
        self.never_emitted: list[int] = []
        self.byte_ids: frozenset[int] = frozenset()
        self._ids = {word: index for index, word in enumerate(tokens) if word not in SPECIAL_TOKENS}

    @staticmethod
    def split(text: str) -> list[str]:
        return re.sub(r"([,.!?])", r" \1", text.lower()).split()

    def encode(self, text: str) -> list[int]:
        return [self._ids.get(word, self.unk_id) for word in self.split(text)]

    def surfaces(self, ids: Sequence[int]) -> list[str]:
        return ["" if index == self.eos_id else " " + self.tokens[index] for index in ids]


class CharacterTokenizer(WordTokenizer):
    """One token a character, capitals kept. A space is shown as ▁."""

    @staticmethod
    def split(text: str) -> list[str]:
        return list(WORD_START.join(text.split()))

    def surfaces(self, ids: Sequence[int]) -> list[str]:
        return [word[1:].replace(WORD_START, " ") for word in super().surfaces(ids)]


LIST_TOKENIZERS = {"words": WordTokenizer, "characters": CharacterTokenizer}
