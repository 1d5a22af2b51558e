"""How well a model translates known pairs: BLEU and chrF by sacreBLEU, and the loss."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from sacrebleu.metrics import BLEU, CHRF

from seq2seq.checkpoint.config import Score
from seq2seq.checkpoint.files import write_whole, writing_to
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import InputError, TrainingError
from seq2seq.limits import MAX_SENTENCE_TOKENS
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.text.normalize import is_chinese, plain
from seq2seq.training.batches import Examples
from seq2seq.training.pairs import GivenPairs, checked_pairs
from seq2seq.translator import Translator
from seq2seq.views.notebook import Drawn

_BATCH_TOKENS = 1000
_DRAWN_ROWS = 10
_HEADER = ("source", "reference", "output", "exact", "chrf")
_EXCELS_UTF_8 = "utf-8-sig"  # with a byte order mark


@dataclass(frozen=True)
class Result:
    """One sentence. Texts are compared after NFKC and straight quotes."""

    source: str
    reference: str
    output: str

    @property
    def exact(self) -> bool:
        return plain(self.output) == plain(self.reference)

    @property
    def chrf(self) -> float:
        return CHRF().sentence_score(plain(self.output), [plain(self.reference)]).score


@dataclass(frozen=True, repr=False)
class Evaluation(Drawn):
    """Each score is worked out when it is first asked for."""

    results: tuple[Result, ...]

    @cached_property
    def score(self) -> Score:
        outputs = [result.output for result in self.results]
        return corpus_score(outputs, [result.reference for result in self.results])

    @property
    def bleu(self) -> float:
        return self.score.bleu

    @property
    def chrf(self) -> float:
        return self.score.chrf

    @property
    def exact(self) -> float:
        """The share of the sentences that came out right in every character."""
        return sum(result.exact for result in self.results) / len(self.results)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """A row for each sentence: with commas if the name ends in .csv, and else with tabs."""
        file, table = Path(path), io.StringIO()
        check_results_file(file, overwrite)
        rows = csv.writer(table, delimiter=_delimiter(file))
        rows.writerow(_HEADER)
        for one in self.results:
            rows.writerow(
                (one.source, one.reference, one.output, int(one.exact), f"{one.chrf:.1f}")
            )
        write_whole(file.parent, {file.name: table.getvalue().encode(_EXCELS_UTF_8)})

    def drawn(self) -> dict[str, object]:
        rows = [vars(one) | {"exact": one.exact} for one in self.results[:_DRAWN_ROWS]]
        return {"score": self.score, "exact": self.exact, "rows": rows}

    def __repr__(self) -> str:
        return (
            f"Evaluation(sentences={len(self.results)}, bleu={self.bleu:.1f}, "
            f"chrf={self.chrf:.1f}, exact={self.exact:.3f})"
        )


def evaluate(translator: Translator, pairs: GivenPairs, beam_size: int | None = None) -> Evaluation:
    """Translates the source of each (source, reference) pair."""
    pairs = checked_pairs(pairs)
    found = translator.translate_in_detail([source for source, _ in pairs], beam_size)
    return Evaluation(
        tuple(Result(*pair, one.text) for pair, one in zip(pairs, found, strict=True))
    )


def check_results_file(file: Path, overwrite: bool) -> None:
    """Without `overwrite`, only earlier results may be replaced."""
    header = f"{_delimiter(file).join(_HEADER)}\r\n".encode(_EXCELS_UTF_8)
    with writing_to(file):
        if file.exists() and not file.is_file():
            raise InputError(f"{file} is not a file; name one, such as results.csv.")
        if file.exists() and not overwrite and not file.read_bytes().startswith(header):
            raise InputError(
                f"{file} does not hold earlier results; "
                "pass --overwrite or overwrite=True to replace it."
            )


def _delimiter(file: Path) -> str:
    return "," if file.suffix.lower() == ".csv" else "\t"


def corpus_score(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """Both sides are compared after NFKC and straight quotes."""
    hypotheses, expected = [plain(text) for text in outputs], [plain(text) for text in references]
    bleu, chrf = BLEU(tokenize="zh" if is_chinese(expected) else "13a", force=True), CHRF()
    return Score(
        bleu=bleu.corpus_score(hypotheses, [expected]).score,
        chrf=chrf.corpus_score(hypotheses, [expected]).score,
        sentences=len(expected),
        bleu_signature=str(bleu.get_signature()),
        chrf_signature=str(chrf.get_signature()),
    )


@torch.inference_mode()
def validation_loss(checkpoint: Checkpoint, pairs: Sequence[Pair]) -> float:
    """For each real token, with teacher forcing and no label smoothing."""
    examples = Examples.for_model(pairs, checkpoint, MAX_SENTENCE_TOKENS)
    if not examples:
        raise TrainingError(f"Every validation pair is longer than {examples.max_tokens} tokens.")
    total = 0.0
    for rows in examples.epoch(_BATCH_TOKENS, (0,)):
        batch = examples.batch(rows, torch.device("cpu"))
        logits, _ = checkpoint.model(batch.source, batch.decoder_input, batch.source_valid_len)
        total += MaskedSoftmaxCELoss().per_token(logits, batch.labels, batch.valid_len).sum().item()
    return total / int(examples.lengths[:, 1].sum())
