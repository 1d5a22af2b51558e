"""One optimisation step: teacher forcing, the masked loss, clipping, the update."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from seq2seq.model.encoder_decoder import EncoderDecoder
from seq2seq.model.loss import MaskedSoftmaxCELoss
from seq2seq.training.batches import Batch
from seq2seq.training.device import half_precision
from seq2seq.training.muon import Muon
from seq2seq.training.settings import Settings

_BETAS = (0.9, 0.98)


class Learner:
    def __init__(self, model: EncoderDecoder, settings: Settings, device: torch.device) -> None:
        self.model = model.to(device).train()
        self.settings = settings
        self.device = device
        self.loss = MaskedSoftmaxCELoss(label_smoothing=settings.label_smoothing)
        self.half = half_precision(device) if settings.precision == "auto" else None
        self.optimizers = _optimizers(model, settings, half=self.half is not None)
        self.scaler = torch.GradScaler(device.type, enabled=self.half == torch.float16)

    def step(self, batches: Sequence[Batch], number: int) -> float:
        """Gives the loss a token. `number` is from 0."""
        tokens = sum(batch.tokens for batch in batches)
        total = torch.zeros((), device=self.device)
        for batch in batches:
            with torch.autocast(self.device.type, self.half, enabled=self.half is not None):
                loss = summed_loss(self.model, self.loss, batch) / tokens
            self.scaler.scale(loss).backward()
            total += loss.detach()
        for optimizer in self.optimizers:
            self.scaler.unscale_(optimizer)
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.settings.clip_norm)
        mean_loss = total.item()  # read now, so that a GPU updates while the next batch is made
        # Clipping spreads one NaN to every gradient, so all the optimizers step or none does.
        if norm.isfinite():
            for optimizer in self.optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = optimizer.defaults["lr"] * rate_share(self.settings, number)
                optimizer.step()
        self.scaler.update()
        self.model.zero_grad()
        return mean_loss

    def state_dict(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "scaler": self.scaler.state_dict(),
            "random": torch.get_rng_state(),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        if state["scaler"]:
            self.scaler.load_state_dict(state["scaler"])
        torch.set_rng_state(state["random"])


def summed_loss(model: EncoderDecoder, loss: MaskedSoftmaxCELoss, batch: Batch) -> Tensor:
    logits, _ = model(batch.source, batch.decoder_input, batch.source_valid_len)
    return loss.per_token(logits, batch.labels, batch.valid_len).sum()


def rate_share(settings: Settings, step: int) -> float:
    """Warm up, hold, then fall in a straight line."""
    warming = (step + 1) / (settings.warmup_steps + 1)
    falling = (settings.steps - step) / (settings.steps * settings.decay_share)
    return min(warming, 1, falling)


def _optimizers(
    model: EncoderDecoder, settings: Settings, half: bool
) -> list[torch.optim.Optimizer]:
    decay = settings.weight_decay
    named = list(model.named_parameters())
    vectors = [weight for _, weight in named if weight.dim() == 1]
    matrices = {name: weight for name, weight in named if weight.dim() == 2}
    optimizers: list[torch.optim.Optimizer] = []
    if settings.muon_learning_rate:
        # Muon suits matrices that map vectors, not those with a row for each token.
        inner = [name for name in matrices if "embedding" not in name and "dense" not in name]
        weights = [matrices.pop(name) for name in inner]
        dtype = torch.bfloat16 if half else torch.float32  # fp16 has too little range for it
        optimizers.append(Muon(weights, settings.muon_learning_rate, decay, dtype))
    groups = [
        {"params": list(matrices.values()), "weight_decay": decay},
        {"params": vectors, "weight_decay": 0.0},
    ]
    return [*optimizers, torch.optim.AdamW(groups, settings.learning_rate, _BETAS, fused=True)]
