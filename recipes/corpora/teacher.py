"""The T5 model that writes the French of the distilled corpora."""

import random
from collections.abc import Iterator

import torch
from rich.progress import track

from recipes import pairs
from seq2seq.corpus.pairs import Pair
from seq2seq.text.normalize import normalize

_PREFIX = "translate English to French: "
_FRENCH_PER_ENGLISH_CHARACTER = 1.18
# T5's vocabulary lacks these French letters, so foreign ones that it has stand in for them.
_LACKING, _STAND_INS = "ÇÀÊÔÂœïë", "şășÜдßțţ"
_HIDE, _RESTORE = str.maketrans(_LACKING, _STAND_INS), str.maketrans(_STAND_INS, _LACKING)
_LEARNING_RATE = 5e-4
_TUNING_BATCH = 64
_TRANSLATING_BATCH = 256


class Teacher:
    def __init__(self, name: str) -> None:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForSeq2SeqLM.from_pretrained(name).to(self.device)

    def tune(self, rows: list[Pair]) -> None:
        """One epoch, with a rate that falls to zero."""
        torch.manual_seed(0)
        rows = sorted(
            (pair for pair in rows if _spellable("".join(pair))), key=lambda pair: len(pair[0])
        )
        batches = [rows[at : at + _TUNING_BATCH] for at in range(0, len(rows), _TUNING_BATCH)]
        random.Random(0).shuffle(batches)
        optimizer = torch.optim.AdamW(self.model.parameters(), _LEARNING_RATE)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
        self.model.train()
        for batch in track(batches, "Tuning the teacher"):
            labels = self._encode([french for _, french in batch])["input_ids"]
            labels[labels == self.tokenizer.pad_token_id] = -100  # ignored by the loss
            inputs = self._encode([_PREFIX + english for english, _ in batch])
            with self._autocast():
                loss = self.model(**inputs, labels=labels).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        self.model.eval()

    def translate(self, english: list[str]) -> list[Pair]:
        """Greedy translations, less the unsound ones."""
        # Sentences of like length end together, so little of a batch is padding.
        ordered = sorted(filter(_spellable, english), key=len)
        starts = track(range(0, len(ordered), _TRANSLATING_BATCH), "Translating")
        made = (
            pair for at in starts for pair in self._greedy(ordered[at : at + _TRANSLATING_BATCH])
        )
        return [pair for pair in made if pairs.is_sound(pair, _FRENCH_PER_ENGLISH_CHARACTER)]

    def _greedy(self, batch: list[str]) -> Iterator[Pair]:
        inputs = self._encode([_PREFIX + text for text in batch])
        limit = 2 * inputs["input_ids"].shape[1] + 10
        with self._autocast():
            found = self.model.generate(
                **inputs, do_sample=False, num_beams=1, max_new_tokens=limit
            )
        # Special tokens stay, as the filter looks for <unk>. The first only starts the decoder.
        texts = self.tokenizer.batch_decode(found[:, 1:], clean_up_tokenization_spaces=False)
        for english, text in zip(batch, texts, strict=True):
            french, ended, _ = text.partition(self.tokenizer.eos_token)
            if ended and french.strip():
                yield english, normalize(french.translate(_RESTORE), "fr")

    def _encode(self, texts: list[str]) -> dict[str, torch.Tensor]:
        hidden = [text.translate(_HIDE) for text in texts]
        return dict(self.tokenizer(hidden, padding=True, return_tensors="pt").to(self.device))

    def _autocast(self) -> torch.autocast:
        # T5 overflows in fp16.
        return torch.autocast(self.device, torch.bfloat16, enabled=self.device == "cuda")


def _spellable(text: str) -> bool:
    """A real ß would come back as œ."""
    return set(text).isdisjoint(_STAND_INS)
