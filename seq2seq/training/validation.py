"""Scoring a run's model as it would be saved, to keep the best one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch

from seq2seq.checkpoint.config import CurvePoint, Metrics
from seq2seq.checkpoint.folder import Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import TrainingError
from seq2seq.limits import MAX_SENTENCE_TOKENS
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.training.batches import Examples
from seq2seq.training.evaluation import evaluate
from seq2seq.training.learner import summed_loss
from seq2seq.training.settings import Settings
from seq2seq.translator import Translator

_BATCH_TOKENS = 1000


@dataclass(frozen=True)
class Validation:
    pairs: Sequence[Pair]
    name: str  # of the scores
    settings: Settings
    say: Callable[[str], None]

    def judge(
        self, current: Checkpoint, point: CurvePoint, metrics: Metrics
    ) -> tuple[Metrics, Checkpoint | None]:
        """The metrics with this point added, and the model if it is the best so far."""
        weights = {name: w.detach().cpu().half() for name, w in current.model.named_parameters()}
        if not all(weight.isfinite().all() for weight in weights.values()):
            raise diverged("A weight", point.step)
        candidate = replace(current, model=current.config.architecture.build_from(weights).eval())
        score = evaluate(Translator(candidate), self.pairs, beam_size=1)
        loss = self._loss(candidate)
        found = {"valid_loss": loss, "valid_bleu": score.bleu, "valid_chrf": score.chrf}
        curve = (*metrics.curve, point.model_copy(update=found))
        by_chrf = self.settings.keep_best_by == "chrf"
        best = max(curve, key=lambda p: (by_chrf and p.valid_chrf, -(p.valid_loss or 0)))
        is_best = best is curve[-1]
        self.say(
            f"Step {point.step:,}: loss {point.train_loss:.3f}; {self.name}: loss {loss:.3f}, "
            f"BLEU {score.bleu:.1f}, chrF {score.chrf:.1f}{' (best so far)' if is_best else ''}."
        )
        metrics = Metrics(scores={self.name: score} if is_best else metrics.scores, curve=curve)
        return metrics, candidate if is_best else None

    @torch.inference_mode()
    def _loss(self, candidate: Checkpoint) -> float:
        examples = Examples(self.pairs, candidate.codec, MAX_SENTENCE_TOKENS)
        if not examples:
            raise TrainingError(
                f"Every validation pair is longer than {MAX_SENTENCE_TOKENS} tokens."
            )
        total = 0.0
        for rows in examples.epoch(_BATCH_TOKENS, (0,)):
            batch = examples.batch(rows, torch.device("cpu"))
            total += summed_loss(candidate.model, MaskedSoftmaxCELoss(), batch).item()
        return total / int(examples.lengths[:, 1].sum())


def diverged(what: str, step: int) -> TrainingError:
    return TrainingError(
        f"{what} turned NaN or infinite by step {step:,}: the updates diverged, so lower "
        "learning_rate. Any model saved before is unchanged."
    )
