"""The training run: steps, validation, keeping the best model, resuming."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import torch

from seq2seq.checkpoint.config import CurvePoint, Metrics, Score
from seq2seq.checkpoint.files import write_whole
from seq2seq.checkpoint.folder import METRICS, Checkpoint
from seq2seq.corpus.pairs import Pair
from seq2seq.errors import TrainingError
from seq2seq.limits import MAX_SENTENCE_TOKENS
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.training.batches import Examples, roughen
from seq2seq.training.evaluation import evaluate
from seq2seq.training.folder import resumable_state, save_state
from seq2seq.training.learner import Learner, summed_loss
from seq2seq.training.prepare import hold_out, starting_point
from seq2seq.training.settings import Settings
from seq2seq.translator import Translator

_STEPS_BETWEEN_LOOKS = 10  # reading the loss makes a GPU wait
_VALID_BATCH_TOKENS = 1000


def train(
    pairs: Sequence[Pair],
    folder: Path,
    settings: Settings,
    *,
    valid: Sequence[Pair] | None = None,
    parent: Checkpoint | None = None,
    overwrite: bool = False,
    say: Callable[[str], None] = print,
    on_progress: Callable[[int, float], None] = lambda step, loss: None,
) -> Metrics:
    """Leaves in `folder` the model that did best in validation. The same call again resumes."""
    fingerprint = _fingerprint(settings, pairs, valid, parent)
    saved = resumable_state(folder, fingerprint, overwrite)
    if saved and saved["step"] == settings.steps:
        say(f"This run has already finished in {folder}.")
        return Metrics.model_validate_json(saved["metrics"])
    if valid is None:
        pairs, valid = hold_out(pairs, say)

    torch.manual_seed(settings.seed)
    current = starting_point(pairs, settings, parent)
    examples = _examples(pairs, current, settings, say)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    learner = Learner(current.model, settings, device)
    first_step, metrics = 0, Metrics()
    if saved:
        learner.load_state_dict(saved["learner"])
        first_step, metrics = saved["step"], Metrics.model_validate_json(saved["metrics"])
        say(f"Resuming from step {first_step:,}.")

    def remember(step: int) -> None:
        state = {"fingerprint": fingerprint, "step": step, "metrics": metrics.model_dump_json()}
        save_state(folder, state | {"learner": learner.state_dict()})

    remember(first_step)  # claims the folder, and finds a full disk before any time is spent
    order = examples.forever(settings.batch_tokens, settings.seed)
    sentences = sum(map(len, islice(order, first_step * settings.batches_per_step)))
    losses = []
    for step in range(first_step + 1, settings.steps + 1):
        batches = [
            examples.batch(rows, device) for rows in islice(order, settings.batches_per_step)
        ]
        losses.append(learner.step(batches, step - 1))
        sentences += sum(len(batch.labels) for batch in batches)
        validating = step % settings.validate_every == 0 or step == settings.steps
        if validating or step % _STEPS_BETWEEN_LOOKS == 0:
            on_progress(step, _finite_mean(losses[-_STEPS_BETWEEN_LOOKS:], step))
        if validating:
            point = CurvePoint(
                step=step, sentences=sentences, train_loss=_finite_mean(losses, step)
            )
            metrics = _validate(current, valid, point, metrics, folder, settings, say)
            remember(step)
            losses = []
    return metrics


def _examples(
    pairs: Sequence[Pair], current: Checkpoint, settings: Settings, say: Callable[[str], None]
) -> Examples:
    rough = roughen(pairs, settings.source_noise, settings.seed)
    examples = Examples(rough, current.codec, settings.max_tokens)
    if not examples:
        raise TrainingError(f"Every pair is longer than max_tokens, {settings.max_tokens}.")
    if len(examples) < len(pairs):
        say(f"Left out {len(pairs) - len(examples):,} pairs over {settings.max_tokens} tokens.")
    architecture = current.config.architecture
    say(
        f"Training {architecture.count_parameters():,} parameters on {len(examples):,} pairs, "
        f"with a vocabulary of {architecture.target_vocab_size:,}."
    )
    return examples


def _validate(
    current: Checkpoint,
    valid: Sequence[Pair],
    point: CurvePoint,
    metrics: Metrics,
    folder: Path,
    settings: Settings,
    say: Callable[[str], None],
) -> Metrics:
    """Scores the model as it would be saved, and saves it if it is the best so far."""
    weights = {name: w.detach().cpu().half() for name, w in current.model.named_parameters()}
    if not all(weight.isfinite().all() for weight in weights.values()):
        raise _diverged("A weight", point.step)
    candidate = replace(current, model=current.config.architecture.build_from(weights).eval())
    score = evaluate(Translator(candidate), valid, beam_size=1)
    point = _with_validation(point, _valid_loss(candidate, valid), score)
    curve = (*metrics.curve, point)
    by_chrf = settings.keep_best_by == "chrf"
    is_best = max(curve, key=lambda p: (by_chrf and p.valid_chrf, -(p.valid_loss or 0))) is point
    metrics = Metrics(scores={"validation": score} if is_best else metrics.scores, curve=curve)
    if is_best:
        replace(candidate, metrics=metrics).save(folder)
    else:
        write_whole(folder, {METRICS: metrics.to_bytes()})
    say(
        f"Step {point.step:,}: loss {point.train_loss:.3f}; "
        f"validation loss {point.valid_loss:.3f}, "
        f"BLEU {score.bleu:.1f}, chrF {score.chrf:.1f}{' (best, saved)' if is_best else ''}."
    )
    return metrics


def _with_validation(point: CurvePoint, loss: float, score: Score) -> CurvePoint:
    found = {"valid_loss": loss, "valid_bleu": score.bleu, "valid_chrf": score.chrf}
    return point.model_copy(update=found)


@torch.inference_mode()
def _valid_loss(candidate: Checkpoint, valid: Sequence[Pair]) -> float:
    examples = Examples(valid, candidate.codec, MAX_SENTENCE_TOKENS)
    if not examples:
        raise TrainingError(f"Every validation pair is longer than {MAX_SENTENCE_TOKENS} tokens.")
    total = 0.0
    for rows in examples.epoch(_VALID_BATCH_TOKENS, (0,)):
        batch = examples.batch(rows, torch.device("cpu"))
        total += summed_loss(candidate.model, MaskedSoftmaxCELoss(), batch).item()
    return total / int(examples.lengths[:, 1].sum())


def _finite_mean(losses: list[torch.Tensor], step: int) -> float:
    mean = torch.stack(losses).mean()
    if not mean.isfinite():
        raise _diverged("The loss", step)
    return mean.item()


def _diverged(what: str, step: int) -> TrainingError:
    return TrainingError(
        f"{what} turned NaN or infinite by step {step:,}: the updates diverged, so lower "
        "learning_rate. Any model saved before is unchanged."
    )


def _fingerprint(
    settings: Settings,
    pairs: Sequence[Pair],
    valid: Sequence[Pair] | None,
    parent: Checkpoint | None,
) -> str:
    digest = hashlib.sha256(settings.model_dump_json().encode())
    for source, target in (*pairs, ("", ""), *(valid or ())):
        digest.update(f"{source}\t{target}\n".encode())
    for weight in parent.model.parameters() if parent else ():
        digest.update(weight.detach().numpy().tobytes())
    return digest.hexdigest()
