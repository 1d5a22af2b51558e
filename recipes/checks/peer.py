"""The peer: t5-small under CTranslate2, in int8."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
from transformers import AutoTokenizer

NAME = "google-t5/t5-small"
_FOLDER = Path(__file__).parents[2] / "work" / "t5-small-int8"
_BATCH_SENTENCES = 64


class Peer:
    def __init__(self, threads: int) -> None:
        if not _FOLDER.exists():
            ctranslate2.converters.TransformersConverter(NAME).convert(
                str(_FOLDER), quantization="int8"
            )
        self._tokenizer = AutoTokenizer.from_pretrained(NAME).backend_tokenizer
        self._model = ctranslate2.Translator(
            str(_FOLDER), compute_type="int8", intra_threads=threads
        )

    def translate(self, texts: Sequence[str], beam_size: int) -> list[str]:
        prompts = [f"translate English to French: {text}" for text in texts]
        results = self._model.translate_batch(
            [encoding.tokens for encoding in self._tokenizer.encode_batch(prompts)],
            beam_size=beam_size,
            max_batch_size=_BATCH_SENTENCES,
        )
        ids = ([self._tokenizer.token_to_id(token) for token in r.hypotheses[0]] for r in results)
        return [self._tokenizer.decode(row) for row in ids]
